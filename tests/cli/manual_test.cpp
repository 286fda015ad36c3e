#include <doctest/doctest.h>

#include "app/cli/parse.hpp"
#include "carry/app/cli/help.hpp"
#include "carry/base/text.hpp"
#include "support/sandbox.hpp"

namespace carry::cli::manual_test {
namespace {

// The build puts them beside the program.
constexpr std::string_view share = R"sh("$(dirname "$(command -v carry)")/share")sh";

TEST_CASE("help, the man page and the completions have every command and option") {
  const test::Sandbox sandbox;
  const auto generated = [&](const char* name) { return sandbox.sh(fmt::format("cat {}/{}", share, name)); };
  const std::vector<std::string> pages = {replace_all(generated("carry.1"), "\\-", "-"),
                                          generated("carry.bash"), generated("_carry"),
                                          replace_all(generated("carry.fish"), " -l ", " --")};
  const std::string overview = sandbox.carry({"--help"}).out;
  for (const auto& command : commands()) {
    CHECK(contains(overview, fmt::format("\n  {} ", command.name)));
    const std::string help = sandbox.carry({std::string(command.name), "--help"}).out;
    for (const auto& option : command.options) {
      CHECK(contains(help, option.name));
      for (const auto& page : pages) CHECK((option.is_positional() || contains(page, option.name)));
    }
  }
  CHECK(sandbox.carry({"help", "check"}).out == sandbox.carry({"check", "-h"}).out);
  CHECK(sandbox.carry({"--version"}).out == fmt::format("carry {}\n", program_version()));
}

TEST_CASE("bash completes commands, options, choices, files and revisions") {
  const test::Sandbox sandbox;
  const auto offers = [&](const char* words) {
    return sandbox.sh(fmt::format(R"(set +e; . {}/carry.bash; COMP_WORDS=(carry {})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _carry; echo "${{COMPREPLY[*]}}")",
                                  share, words));
  };
  CHECK(offers("che") == "check");
  CHECK(offers("-C check --role = x ga") == "gate");
  CHECK(offers("check --fo") == "--format");
  CHECK(offers("check --format ''") == "text json github sarif");
  CHECK(offers("check --format = j") == "json");
  CHECK(offers("check REA") == "README.md");
  CHECK(offers("check --at ma") == "main");
}

TEST_CASE("the words after -- reach a command exactly as typed") {
  const Command command{.options = {{.name = "--with", .takes = Option::Takes::many},
                                    {.name = "CMD", .takes = Option::Takes::many}}};
  const auto arguments =
      parse_arguments(command, {"--with", "a", "[b,c]", "--", "sh", "--help", "[ -f x ]", "", "--"});
  CHECK(join(arguments.value().many("--with"), "|") == "a|[b,c]");
  CHECK(join(arguments.value().many("CMD"), "|") == "sh|--help|[ -f x ]||--");
}

}  // namespace
}  // namespace carry::cli::manual_test
