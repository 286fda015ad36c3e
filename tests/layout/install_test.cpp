#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// Runs bootstrap's `require build` on a pretended system that has everything but md4c and RE2.
std::string require_on(std::string_view system) {
  return Sandbox().sh(fmt::format(R"(
      unpacked=$SANDBOX/packages
      say() {{ :; }}
      die() {{ echo "$*"; exit; }}
      . '{}'
      is_present() {{ [[ -e installed || $1 != md4c.h && $1 != re2/re2.h ]]; }}
      {}
      require build)",
                                  project_path("src/cmake/packages.sh"), system));
}

TEST_CASE("on macOS, what is missing comes from Homebrew") {
  CHECK(require_on(R"(uname() { echo Darwin; }; have() { true; }
                      brew() { if [[ $1 == install ]]; then echo "brew $*"; touch installed; fi; })") ==
        "brew install md4c re2");
}

TEST_CASE("where nothing can be installed, the missing packages are listed") {
  CHECK(require_on("uname() { echo Linux; }; have() { false; }")
            .ends_with("run this again: libmd4c-dev libre2-dev"));
  CHECK(require_on("uname() { echo Linux; }; have() { true; }; apt-get() { false; }")
            .ends_with("apt-get install libmd4c-dev libre2-dev"));
}

TEST_CASE("each Linux is given its own names for packages") {
  const auto with = [](std::string_view manager, std::string_view more = "") {
    return require_on(fmt::format(
        "uname() {{ echo Linux; }}; have() {{ [[ $1 == {0} ]]; }}; {0}() {{ false; }}; {1}", manager, more));
  };
  CHECK(with("dnf").ends_with("dnf install -y md4c-devel re2-devel"));
  CHECK(with("pacman").ends_with("--noconfirm md4c re2"));
  CHECK(with("apk").ends_with("apk add md4c-dev re2-dev"));
  CHECK(with("apk", "is_present() { [[ $1 != csv.h ]]; }").starts_with("missing: [libcsv-dev]. "));
}

TEST_CASE("the installed program runs outside the checkout, beside its manual and notices") {
  const Sandbox sandbox;
  sandbox.sh(R"sh(cmake --install "$(dirname "$(command -v carry)")" --prefix "$HOME/my tools"
                  file HANDOFF.md 'See `README.md`.')sh");
  CHECK(contains(sandbox.sh("~/'my tools'/bin/carry check"), "1 claim: 1 holds"));
  for (const char* path :
       {"man/man1/carry.1", "bash-completion/completions/carry", "zsh/site-functions/_carry",
        "fish/vendor_completions.d/carry.fish", "carry/schemas/check.schema.json"}) {
    CHECK(contains(sandbox.read(fmt::format("../home/my tools/share/{}", path)), "carry"));
  }
  const std::string notices = sandbox.read("../home/my tools/share/doc/carry/NOTICES");
  for (const char* part :
       {"==== libgit2 ====", "==== tree-sitter-python ====", "Permission is hereby granted"}) {
    CHECK(contains(notices, part));
  }
}

}  // namespace
}  // namespace carry::test
