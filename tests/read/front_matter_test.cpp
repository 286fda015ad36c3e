#include "carry/read/front_matter.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "support/schema.hpp"

namespace carry::read::front_matter_test {
namespace {

constexpr std::string_view everything = R"(topic: "Größe"
git_commit: 0123abc
carry:
  status: blocked
  commit: 1234567
  load: [docs/order.md]
  counts:
    failed: {value: 3, rows: a.csv, where: {result: fail}}
    todos:
      value: 12
      lines: "src/**/*.py"
      match: TODO
  conclusions:
    - {says: "Few fail", while: "failed < 5"}
)";

/// "LINE: MESSAGE" for the only diagnostic.
std::string fault_in(const std::string& yaml) {
  const std::string text = "---\n" + yaml + "\n---\nBody\n";
  const FrontMatter found = read_front_matter(text);
  CHECK(found.span.end == text.size() - 5);
  REQUIRE(found.diagnostics.size() == 1);
  return fmt::format("{}: {}", found.diagnostics[0].line, found.diagnostics[0].message);
}

TEST_CASE("every key is read, with exact spans, whatever the line ends") {
  for (const std::string_view line_end : {"\n", "\r\n"}) {
    const std::string text = replace_all(fmt::format("---\n{}---\nBody", everything), "\n", line_end);
    const FrontMatter found = read_front_matter(text);
    CHECK(found.diagnostics.empty());
    CHECK(text.substr(found.span.end) == "Body");
    CHECK(found.status == Status::blocked);
    CHECK(found.commit == "1234567");
    CHECK(found.load == std::vector<std::string>{"docs/order.md"});
    REQUIRE(found.counts.size() == 2);
    CHECK(found.counts[0].span.of(text) == "failed");
    CHECK(found.counts[0].where.at("result") == "fail");
    CHECK(found.counts[1].value_span.of(text) == "12");
    CHECK(found.counts[1].match_line == 13);
    CHECK(found.conclusions.at(0).span.of(text) == "Few fail");
    REQUIRE(found.prose.size() == 1);
    CHECK(found.prose[0].of(text) == "topic: \"Größe\"");
  }
  CHECK(read_front_matter("---\ngit_commit: 0123abc\n---\n").commit == "0123abc");
}

TEST_CASE("the schema takes what the reader takes, and refuses what it refuses") {
  CHECK(test::yaml_faults("front-matter", everything).empty());
  for (const std::string yaml :
       {"carry: {staus: done}", "carry: {status: finished}", "carry: {counts: {a: {rows: a.csv}}}",
        "carry: {counts: {a: {value: 1, rows: a, files: b}}}", "carry: {counts: {a: {value: many, rows: a}}}",
        "carry: {counts: {a: {value: 1, files: a, match: b}}}", "carry: {conclusions: [{says: a}]}"}) {
    CAPTURE(yaml);
    CHECK(fault_in(yaml).starts_with("2: "));
    CHECK_FALSE(test::yaml_faults("front-matter", yaml).empty());
  }
}

TEST_CASE("a fault is a diagnostic at its line") {
  CHECK(fault_in("carry:\n  laod: [a]") ==
        "3: front matter: unknown key `laod` in `carry`; did you mean `load`?");
  CHECK(contains(fault_in("a: 1\ntopic: a: b: ["), "3: front matter: not valid YAML"));
  CHECK(contains(fault_in("carry:\n  status: done\n  status: active"),
                 "4: front matter: `status` is given twice"));
  CHECK(contains(fault_in("carry:\n\u00A0\u00A0status: done"), "3: front matter: a non-breaking space"));
  CHECK(read_front_matter("---\ncarry:\n  status: done\nBody").diagnostics.size() == 1);
}

TEST_CASE("deep, endless and huge YAML is refused by name") {
  std::string bomb = "a0: &a0 [x, x]";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("\na{0}: &a{0} [*a{1}, *a{1}, *a{1}]", i, i - 1);
  CHECK(contains(fault_in(bomb), "expand past the limit"));
  CHECK(contains(fault_in("carry: &a {load: [*a]}"), "expand past the limit"));
  CHECK(contains(fault_in("a: " + std::string(65, '[') + std::string(65, ']')), "limit of 64 levels"));
  CHECK(contains(fault_in("a: " + std::string(300'000, 'x')), "limit of 256 KB"));
  CHECK(read_front_matter("---\na: " + std::string(63, '[') + std::string(63, ']') + "\n---\n")
            .diagnostics.empty());
}

TEST_CASE("a rule at the top of a note is no front matter") {
  for (const std::string_view text :
       {"---\n# Handoff\n\nSee the plan.\n---\n", "---\n- a: b\n---\n", "Title\n---\n", "---"}) {
    CHECK(read_front_matter(text).span.size() == 0);
    CHECK(read_front_matter(text).diagnostics.empty());
  }
}

}  // namespace
}  // namespace carry::read::front_matter_test
