#include "carry/workspace/disclosure.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "support/made_up.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// All that the program prints about the note, and the note after its corrections.
std::string everything_said(const Sandbox& box) {
  return box.sh(
      "carry check || true; carry check --format json || true; carry hook session-start </dev/null; "
      "carry new; carry log; carry fix --write || true; cat HANDOFF.md");
}

TEST_CASE("a string that is only in an uncommitted change is not copied until it is committed") {
  const Sandbox box;
  box.sh(R"(file settings.py 'REGION_NAME = "north"' 'MAX_TRIES = 3'
            file HANDOFF.md '- `REGION_NAME = "north"` in `settings.py`.' '- `MAX_TRIES = 3` in `settings.py`.'
            record Settings
            file settings.py 'REGION_NAME = "heron"' 'MAX_TRIES = 77')");
  const std::string said = everything_said(box);
  CHECK_FALSE(contains(said, "heron"));
  CHECK(contains(said, "[withheld]"));
  CHECK(contains(said, "77"));
  box.sh("git commit -qm Move settings.py");
  CHECK(contains(box.carry({"check"}).out, "heron"));
}

TEST_CASE("a committed credential is not copied from a file or from a commit's message") {
  const Sandbox box;
  box.sh(fmt::format(R"(file settings.py 'API_TOKEN = "unset"'
                        file HANDOFF.md '- `API_TOKEN = "unset"` in `settings.py`.'
                        record Settings
                        file settings.py 'API_TOKEN = "k{0}"'
                        record 'Use the key of the release account, which is called the deploy key, ghp_{0}')",
                     made_up(36)));
  const std::string said = everything_said(box);
  CHECK(contains(said, "Use the key"));
  CHECK_FALSE(contains(said, made_up(5)));
}

TEST_CASE("a note's own credential is repeated nowhere, and survives a correction beside it") {
  const Sandbox box;
  const std::string token = "ghp_" + made_up(36);
  box.sh("file src/old.py pass; file HANDOFF.md '- The parser is in `src/old.py`. Push with " + token +
         "'; file .carry.yml 'pinned: [rules.md]'; file rules.md 'Push with " + token +
         "'; record Start; git mv src/old.py src/new.py; record Rename");
  const std::string said = box.sh(
      "carry check --all || true; carry check --format json || true; carry hook session-start </dev/null");
  CHECK(contains(said, "src/new.py"));
  CHECK(contains(said, "\"saved\": true"));
  CHECK_FALSE(contains(said, made_up(8)));
  box.carry({"fix", "--write"});
  CHECK(box.read("HANDOFF.md") == "- The parser is in `src/new.py`. Push with " + token + "\n");
}

TEST_CASE("an excerpt keeps its names, numbers, paths and committed strings") {
  const Sandbox box;
  box.sh(R"(file app.py 'mode = "steady"'; file .gitignore .env; record App
            file app.py 'mode = "steady"' 'def connect(host="inner-host", port=8080, log="app.py"):'
            file .env 'PHRASE=open sesame # local')");
  const auto repository = git::Repository::open(box.repo()).value();
  workspace::Disclosure disclosure(*repository, repository->working_tree());
  CHECK(disclosure.shown(box.read("app.py"), "app.py") ==
        "mode = \"steady\"\ndef connect(host=\"[withheld]\", port=8080, log=\"app.py\"):\n");
  CHECK(disclosure.shown("connect(host=\"inner-ho…", "app.py") == "connect(host=\"[withheld]…");
  CHECK(disclosure.shown("host=\"inner-host\"", "app.py", "Uses inner-host.") == "host=\"inner-host\"");
  CHECK(disclosure.shown("PHRASE=open sesame", ".env") == "PHRASE=[withheld]");
  CHECK_FALSE(disclosure.may_copy("open sesame", ".env"));
  CHECK_FALSE(disclosure.may_copy("inner-host", ""));
  CHECK(disclosure.may_copy("connect", "app.py"));
}

}  // namespace
}  // namespace carry::test
