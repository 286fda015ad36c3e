#include <doctest/doctest.h>

#include <algorithm>

#include "carry/check/check.hpp"
#include "support/sandbox.hpp"

namespace carry::check::across_notes_test {
namespace {

const check::Checked& flag_at(const NoteReport& report, size_t line) {
  const auto found = std::ranges::find_if(report.claims, [&](const check::Checked& claim) {
    return is_flagged(claim.finding.verdict) && report.note.lines.line_of(claim.claim.span.begin) == line;
  });
  REQUIRE(found != report.claims.end());
  return *found;
}

TEST_CASE("a recount reaches the conclusions that another note repeats") {
  const test::Sandbox sandbox;
  sandbox.sh(R"sh(
    audit() { { echo page,result; seq "$1" | sed 's/$/,fail/'; seq $((17 - $1)) | sed 's/$/,pass/'; } >audit.csv; }
    audit 3
    file HANDOFF.md '- 3 of 17 rows in `audit.csv` failed.' '- The true rate is 6–41%.'
    file STATUS.md '- Expect 6-41% to need work.' '- So one reviewer is enough.'
    record Audit; audit 4; record 'Audit again')sh");
  const Report report =
      check_notes(workspace::open_workspace({sandbox.repo()}).value(), {{"STATUS.md"}, {"HANDOFF.md"}})
          .value();
  const NoteReport& status = report.notes.at(0);
  const NoteReport& handoff = report.notes.at(1);
  const auto rests_on = [](const check::Checked& conclusion, const check::Checked& premise) {
    return std::ranges::count(conclusion.depends_on, premise.id) == 1;
  };
  CHECK(rests_on(flag_at(handoff, 2), flag_at(handoff, 1)));
  CHECK(rests_on(flag_at(status, 1), flag_at(handoff, 2)));
  CHECK(rests_on(flag_at(status, 2), flag_at(status, 1)));
  CHECK(apply_edits(status.note.text, {flag_at(status, 1).finding.correction.value()})
            .starts_with("- Expect 9.6"));
}

TEST_CASE("corrections keep the note's own format, and none claims a test run") {
  const test::Sandbox sandbox;
  sandbox.sh(R"sh(
    seq 1037 >data.txt; file tests/test_a.py 'def test_a(): pass' 'def test_b(): pass'
    file HANDOFF.md '- `data.txt` has **1,037** lines.' '- 2 tests in `tests/`.' '- All 2 tests pass.'
    record Start; seq 2500 >data.txt; echo 'def test_c(): pass' >>tests/test_a.py; record Grow)sh");
  const NoteReport report =
      check_notes(workspace::open_workspace({sandbox.repo()}).value(), {{"HANDOFF.md"}}).value().notes.at(0);
  CHECK_FALSE(flag_at(report, 3).finding.correction);
  CHECK(apply_edits(report.note.text, {flag_at(report, 1).finding.correction.value(),
                                       flag_at(report, 2).finding.correction.value()}) ==
        "- `data.txt` has **2,500** lines.\n- 3 tests in `tests/`.\n- All 2 tests pass.\n");
}

TEST_CASE("a bad pattern, column or condition is a diagnostic at its line") {
  const test::Sandbox sandbox;
  sandbox.write("a.csv", "page,result\na,fail\n");
  const std::string note = R"(---
carry:
  counts:
    failed:
      value: 1
      rows: a.csv
      where: {outcome: fail}
    marks:
      value: 1
      lines: a.csv
      match: "(fail"
  conclusions:
    - says: Fine
      while: failed <
---
)";
  const Report report =
      check_notes(workspace::open_workspace({sandbox.repo()}).value(), {{"HANDOFF.md", note}}).value();
  std::vector<size_t> lines;
  for (const Diagnostic& diagnostic : report.diagnostics) lines.push_back(diagnostic.line);
  CHECK(lines == std::vector<size_t>{7, 11, 14});
}

}  // namespace
}  // namespace carry::check::across_notes_test
