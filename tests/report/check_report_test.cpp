#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "carry/report/github.hpp"
#include "carry/report/json.hpp"
#include "carry/report/text.hpp"
#include "report/excerpt.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::report::check_test {
namespace {

using check::Verdict;

constexpr int64_t today = 1'800'000'000;
const Style plain{.now = today};

git::Oid hash_of(char digit) {
  return git::Oid::parse(std::string(40, digit)).value();
}

check::NoteReport note_of(std::string path, std::string text) {
  check::NoteReport note{.path = std::move(path),
                         .written = hash_of('4'),
                         .saved = true,
                         .written_time = today - 180'000,
                         .commits_since = 6};
  note.note.lines = LineTable(text);
  note.note.text = std::move(text);
  return note;
}

check::Checked& add_claim(check::NoteReport& note, std::string_view kind, std::string_view words,
                          Verdict verdict, std::string message = "so it is") {
  const size_t at = note.note.text.find(words);
  note.claims.push_back({.id = fmt::format("{}-{}", note.path, note.claims.size()),
                         .kind = kind,
                         .claim = {.span = {at, at + words.size()}},
                         .finding = check::finding(verdict, "reason", std::move(message))});
  return note.claims.back();
}

check::Report audit_report() {
  auto note = note_of("HANDOFF.md", "The interval is 6–41%.\n- Add retries\n- Add docs\n- 3 of 17 failed\n");
  const git::Commit audit{.id = hash_of('9'), .subject = "Audit again"};
  auto& interval = add_claim(note, "derived", "6–41%", Verdict::stale, "4 of 17 gives 9.6–47%");
  interval.depends_on = {"HANDOFF.md-3"};
  cite(interval.finding, &audit, "my data.csv");
  add_claim(note, "pending", "Add retries", Verdict::suspect, "looks done");
  add_claim(note, "pending", "Add docs", Verdict::unknown);
  cite(add_claim(note, "count", "3", Verdict::stale, "my data.csv has 4 failed rows").finding, &audit,
       "my data.csv");
  return {.notes = {note}};
}

TEST_CASE("the text report leads with what matters and puts a conclusion under its fact") {
  CHECK(
      as_text(audit_report(), plain) ==
      R"(HANDOFF.md: written 2 days ago at 4444444, 6 commits since. 1 of 2 next steps looks done. 2 other claims are untrue.

HANDOFF.md:2:3: suspect [pending] looks done
    2 | - Add retries
      |   ^~~~~~~~~~~

HANDOFF.md:4:3: stale [count] my data.csv has 4 failed rows
    4 | - 3 of 17 failed
      |   ^
      = commit 9999999 "Audit again"
      = see: git show 9999999 -- 'my data.csv'
HANDOFF.md:1:17: stale [derived] 4 of 17 gives 9.6–47%
    1 | The interval is 6–41%.
      |                 ^~~~~
      = rests on "3" (line 4), which is stale

4 claims: 2 stale, 1 suspect, 1 could not be checked (--all lists them)
)");
  CHECK(contains(as_text(audit_report(), plain, true), "HANDOFF.md:3:3: unknown [pending] so it is\n"));
}

TEST_CASE("claims that rest on each other are each listed once") {
  auto report = audit_report();
  report.notes[0].claims[3].depends_on = {"HANDOFF.md-0"};
  const std::string text = as_text(report, plain);
  for (const char* kind : {"[count]", "[derived]"}) {
    CHECK(contains(text, kind));
    CHECK(text.find(kind) == text.rfind(kind));
  }
}

TEST_CASE("a fact that the note repeats is spelled out once") {
  auto note = note_of("N.md", "#41 is open\nMerge #41 now\n");
  add_claim(note, "review", "#41 is", Verdict::stale, "PR #41 was merged");
  add_claim(note, "review", "#41 now", Verdict::stale, "PR #41 was merged");
  CHECK(contains(as_text({.notes = {note}}, plain),
                 "^~~~~~\n\nN.md:2:7: stale [review] PR #41 was merged\n\n2 claims"));
}

TEST_CASE("the headline counts next steps") {
  auto note = note_of("N.md", "a b c");
  add_claim(note, "pending", "a", Verdict::suspect);
  CHECK(headline(note, plain).ends_with(". Its one next step looks done."));
  add_claim(note, "pending", "b", Verdict::stale);
  add_claim(note, "pending", "c", Verdict::suspect);
  CHECK(headline(note, plain).ends_with(". All 3 next steps look done."));
}

TEST_CASE("a note in which nothing was checked is never all clear") {
  auto note = note_of("N.md", "The billing thing is sorted.\n");
  add_claim(note, "statement", "The billing thing is sorted.", Verdict::unknown);
  const check::Report report{.notes = {note}};
  CHECK(contains(as_text(report, plain), "Its one statement could not be checked."));
  CHECK(contains(as_text(report, plain), "Nothing here has been verified."));
  CHECK(contains(as_github(report, plain), "Its one statement could not be checked."));
  CHECK(contains(as_step_summary(report, plain), "\n1 statement not checked\n"));
  CHECK_FALSE(contains(as_text(report, plain) + as_github(report, plain), "0 claims"));
}

TEST_CASE("a statement is listed with the marks at its ends") {
  auto note = note_of("N.md", "`sync` is slower than **ever**\n");
  add_claim(note, "statement", "sync` is slower than **ever", Verdict::unknown);
  CHECK(contains(as_text({.notes = {note}}, plain, true), "[statement] `sync` is slower than **ever**\n"));
}

TEST_CASE("remarks tell of an old checkout and a shallow clone") {
  auto report = audit_report();
  CHECK(remarks(report, plain).empty());
  report.repository = {.upstream = "origin/main", .behind = 0, .fetched_time = today - 7200};
  CHECK(join(remarks(report, plain), "") == "Verdicts are as of the last fetch of origin/main, 2 hours ago.");
  report.repository.behind = 1;
  report.repository.shallow = report.notes[0].newer_upstream = true;
  CHECK(contains(remarks(report, plain).at(0), "1 behind origin/main, which has a newer note"));
  CHECK(contains(remarks(report, plain).at(1), "git fetch --unshallow"));
}

TEST_CASE("several notes end in a table") {
  auto report = audit_report();
  report.notes.push_back(note_of("設計/TODO.md", "x"));
  CHECK(as_text(report, plain).starts_with("Read 2 notes (listed below): 1 has flagged claims.\n"));
  CHECK(as_text(report, plain).ends_with(R"(
note          written     commits since  hold  stale  wrong  suspect  unknown
HANDOFF.md    2 days ago              6     0      2      0        1        1
設計/TODO.md  2 days ago              6     0      0      0        0        0  no claim was checked
)"));
}

TEST_CASE("from a subfolder, locations and commands work as they are shown") {
  const std::string text = as_text(audit_report(), {.now = today, .folder = "src/web"});
  CHECK(contains(text, "\n../../HANDOFF.md:4:3: "));
  CHECK(contains(text, "see: git -C ../.. show"));
  CHECK(Style{.folder = "a/b"}.path("a/bc/N.md") == "../bc/N.md");
  CHECK(Style{.folder = "a"}.path("a/N.md") == "N.md");
}

TEST_CASE("an excerpt keeps its mark under the claim, after wide characters and in a long line") {
  for (const std::string filler : {"x", "設", "e\u0301", "\t"}) {
    for (const int repeats : {0, 3, 30, 5000}) {
      std::string side;
      for (int count = 0; count < repeats; ++count) side += filler;
      const auto note = note_of("N.md", side + "CLAIM" + side).note;
      const Excerpt excerpt = excerpt_of(note, {side.size(), side.size() + 5}, 60);
      CHECK(display_width(excerpt.text) <= 60);
      CHECK(display_width(excerpt.text.substr(0, excerpt.text.find("CLAIM"))) == excerpt.mark_column);
      CHECK(excerpt.mark_width == 5);
    }
  }
}

TEST_CASE("a shell reads a command back as the same arguments") {
  const std::vector<std::string> words = {"printf",     "%s|", "it's", "$HOME `id`", "",
                                          "a\n\x1b[1m", "*",   "~",    "stash@{0}"};
  const std::string line = shell_command(words);
  CHECK(printable(line) == line);
  CHECK(test::Sandbox().sh(line) == "it's|$HOME `id`||a\n\x1b[1m|*|~|stash@{0}|");
}

TEST_CASE("text from a note stays text in every format") {
  auto note = note_of("a,b:c.md", "\x1b[31mred\x1b[0m \xff claim");
  add_claim(note, "path", "claim", Verdict::wrong, "50%\n::error::x \x1b]0;title\x07\xff");
  const check::Report report{.notes = {note}, .diagnostics = {{"a.md", 2, "bad\nkey"}}};
  CHECK_FALSE(contains(as_text(report, plain), "\x1b"));
  CHECK(test::json_faults("check", as_json(report)) == "");
  CHECK_FALSE(contains(as_json(report), "\\u001b"));
  const std::string annotations = as_github(report, plain);
  CHECK(annotations.starts_with(
      "::error file=a%2Cb%3Ac.md,line=1,endLine=1,col=16,endColumn=21,title=wrong path::50%25 ::error"));
  CHECK(split_lines(annotations).at(1) == "::warning file=a.md,line=2,title=carry::bad key");
  CHECK(split_lines(annotations).size() == 3);
}

TEST_CASE("JSON counts columns in code points and gives null for what is not known") {
  const std::string text = as_json(audit_report());
  CHECK(test::json_faults("check", text) == "");
  CHECK(test::json_faults("check", replace_all(text, "\"suspect\",", "\"odd\",")) != "");
  const auto json = nlohmann::json::parse(text);
  const auto& claim = json["notes"][0]["claims"][0];
  CHECK(claim["column"].get<int>() == 17);
  CHECK(claim["end_column"].get<int>() == 22);
  CHECK(claim["was"].is_null());
  CHECK(json["repository"]["behind"].is_null());
  CHECK(json["summary"]["stale"].get<int>() == 2);
}

}  // namespace
}  // namespace carry::report::check_test
