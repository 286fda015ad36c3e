#include "carry/workspace/config.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "support/schema.hpp"

namespace carry::workspace {
namespace {

constexpr std::string_view every_key = R"(version: 1
carry: roles/{role}/CARRY.md
standing: ["roles/{role}/inbox/*.md", TODO.md]
pinned: [docs/rules.md]
budgets: {"roles/*/STATUS.md": 4KB, "learnings.md": 60 lines}
reviews: ["reviews/**"]
context_tokens: 350000
)";

std::string error_of(std::string_view text) {
  const auto config = parse_config(text);
  return config ? "no error" : config.error().message;
}

void check_every_key(std::string_view bytes) {
  const auto config = parse_config(bytes);
  REQUIRE(error_of(bytes) == "no error");
  CHECK(config->carry.value() == "roles/{role}/CARRY.md");
  CHECK(join(config->standing, " ") == "roles/{role}/inbox/*.md TODO.md");
  CHECK(join(config->pinned, " ") == "docs/rules.md");
  CHECK(join(config->reviews, " ") == "reviews/**");
  CHECK(config->context_tokens.value() == 350000);
  REQUIRE(config->budgets.size() == 2);
  CHECK(config->budgets[0].limit == 4096);
  CHECK_FALSE(config->budgets[0].in_lines);
  CHECK(config->budgets[1].glob == "learnings.md");
  CHECK(config->budgets[1].limit == 60);
  CHECK(config->budgets[1].in_lines);
}

TEST_CASE("every key is read, however the file was saved") {
  check_every_key(every_key);
  check_every_key("\xEF\xBB\xBF" + replace_all(every_key, "\n", "\r\n"));
  check_every_key(replace_all(every_key, " ", "\u00a0"));
  check_every_key(replace_all(every_key, "docs/rules.md", R"(.\docs\rules.md)"));
  check_every_key("# Old Mac line ends\r" + replace_all(every_key, "\n", "\r"));
  std::string wide = "\xFF\xFE";
  for (const char c : every_key) wide += {c, '\0'};
  check_every_key(wide);
}

TEST_CASE("an empty file, comments and empty values give the defaults") {
  for (const char* text : {"", "# nothing yet\n", "carry:\nstanding:\n"}) {
    const auto config = parse_config(text);
    REQUIRE(config.has_value());
    CHECK_FALSE(config->carry.has_value());
    CHECK(config->finds_standing);
  }
  CHECK_FALSE(parse_config("standing: []")->finds_standing);
  CHECK(parse_config("standing: TODO.md")->standing.at(0) == "TODO.md");
}

TEST_CASE("figures are read as people write them") {
  for (const char* figure : {"350000", "350,000", "350_000", "350 000", "350k", "0.35M"}) {
    CHECK(parse_config(fmt::format("context_tokens: {}", figure))->context_tokens.value() == 350000);
  }
  for (const char* size : {"1536", "1.5KB", "1.5 KiB", "1,536 bytes"}) {
    CHECK(parse_config(fmt::format("budgets:\n  a.md: {}", size))->budgets.at(0).limit == 1536);
  }
}

TEST_CASE("a fault names its line and its cause") {
  CHECK(error_of("version: 1\nstandng: [a.md]") ==
        ".carry.yml:2: unknown key `standng`; did you mean `standing`?");
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"colour: red", "expected one of: version, carry"},
      {"version: 2", "`version` 1, not `2`"},
      {"carry: a.md\ncarry: b.md", ":2: `carry` is given twice"},
      {"carry: [a.md]", "not a list"},
      {"carry: ../a.md", "inside the repository"},
      {"pinned: [/etc/rules.md]", "inside the repository"},
      {"carry: notes/{rol}.md", "unknown placeholder"},
      {"carry: “a.md”", "curly quotes"},
      {"budgets: 4KB", "maps paths to sizes"},
      {"budgets:\n  a.md: 4 pages", ":2: the budget for `a.md`"},
      {"budgets:\n  a.md: 1,5 KB", "such as 4KB, 1.5KB"},
      {"context_tokens: -5", "above 0"},
      {"context_tokens: 350.000", "whole number"},
      {"context_tokens: 99999999999999999999999", "whole number"},
      {"standing: [a.md", "not valid YAML"},
      {"probes:\n  tests:\n\trun: [make]", "indent with spaces"},
      {"```yaml\ncarry: HANDOFF.md\n```", "remove the Markdown fence"},
      {"HANDOFF.md", "expected lines such as"},
      {std::string("a\0\0\0\x01", 5), "not a text file"},
  };
  for (const auto& fault : faults)
    CHECK_MESSAGE(contains(error_of(fault.first), fault.second), error_of(fault.first));
}

TEST_CASE("deep nesting and an alias bomb are refused by the name of the limit") {
  CHECK(
      contains(error_of("standing: " + std::string(200, '[') + std::string(200, ']')), "limit of 64 levels"));
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 40; ++level)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  CHECK(contains(error_of(bomb), "aliases expand past the limit"));
}

TEST_CASE("the schema takes and refuses what the program does") {
  CHECK(test::yaml_faults("config", every_key) == "");
  for (const char* text :
       {"standng: []", "version: 2", "carry: [a]", "budgets: {a: 4 pages}", "context_tokens: 0"}) {
    CHECK_FALSE(parse_config(text).has_value());
    CHECK(test::yaml_faults("config", text) != "");
  }
}

}  // namespace
}  // namespace carry::workspace
