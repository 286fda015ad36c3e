#include <doctest/doctest.h>

#include <stdexcept>

#include "carry/read/note.hpp"

namespace carry::read {
namespace {

/// The token "widget" of a note.
Token widget(std::string_view text) {
  for (const Note note = parse(text, "HANDOFF.md").value(); const Sentence& sentence : note.sentences) {
    for (const Token& token : sentence.tokens) {
      if (token.folded == "widget") return token;
    }
  }
  throw std::runtime_error("the note has no widget");
}

std::string superseded_dates(std::string_view text) {
  std::vector<std::string> dates;
  for (const Note note = parse(text, "PROGRESS.md").value(); const JournalEntry& entry : note.journal) {
    if (entry.superseded) dates.push_back(entry.date);
  }
  return join(dates, " ");
}

}  // namespace

TEST_CASE("pending work, however it is told") {
  for (const std::string text :
       {"- [ ] widget", "## Next steps\n- widget", "Next:\n\n1. widget", "REMAINING\n\n  * widget",
        "**To do**\n- widget", "⏳ widget", "There is no widget yet.", "The widget is not implemented.",
        "- Add a widget for sums", "## Not yet done\n- widget",
        "| Part | Status |\n|---|---|\n| widget | in progress |",
        "## Done\n- Parser works; the widget still needs tests",
        "## What has not been tried yet\n- widget"}) {
    CAPTURE(text);
    CHECK(widget(text).stance.work == Work::pending);
  }
}

TEST_CASE("finished work, also under a pending heading") {
  for (const std::string text :
       {"- [x] widget", "## Resolved issues\n- widget", "## Next\n- widget — DONE", "## Next\n- ✅ widget",
        "## Next\n- Added the widget", "## Remaining\n- Polished the widget", "The widget is implemented.",
        "## Bugs fixed\n- widget is missing a label"}) {
    CAPTURE(text);
    CHECK(widget(text).stance.work == Work::done);
  }
}

TEST_CASE("what only looks like work") {
  for (const std::string text :
       {"## How to run\n- Add a widget to your page", "## Left panel redesign notes\n- widget",
        "Once the widget is implemented, ship.", "## Next.js\n- widget",
        "The widget shows \"still missing\"."}) {
    CAPTURE(text);
    CHECK(widget(text).stance.work == Work::none);
  }
}

TEST_CASE("negation stays within its clause") {
  CHECK(widget("There is no gadget or widget.").negated);
  CHECK_FALSE(widget("It is not slow. The widget runs.").negated);
  CHECK_FALSE(widget("It is not slow, but the widget is.").negated);
  CHECK_FALSE(widget("Not only the widget runs.").negated);
}

TEST_CASE("the past, guesses and examples") {
  CHECK(widget("Previously the widget did this.").stance.past);
  CHECK_FALSE(widget("## What was completed\n- widget").stance.past);
  CHECK(widget("Maybe the widget leaks.").stance.hedged);
  CHECK(widget("Name a part, e.g. widget.").stance.example);
  CHECK(widget("```python\nwidget = 1\n```").stance.example);
  CHECK_FALSE(widget("```\nwidget\n```").stance.example);
}

TEST_CASE("a journal's newest entry stands, at the top or the bottom") {
  CHECK(superseded_dates("## 2026-05-01\na\n## 2026-05-02\nb\n") == "2026-05-01");
  CHECK(superseded_dates("## May 2, 2026\nb\n## 1 May 2026\na\n") == "2026-05-01");
  CHECK(widget("## 2026-05-01\n### Next\n- widget\n## 2026-05-02\nb\n").stance.superseded);
}

TEST_CASE("entries under plain lines, and dates in other forms") {
  for (const auto& [older, newer] : std::initializer_list<std::pair<std::string, std::string>>{
           {"2026-05-01", "2026-05-02"},
           {"[2026-05-01 09:00]", "[2026-05-01 17:30]"},
           {"Date: 2026-05-01", "Date: 2026-05-02"},
           {"--- 2026-05-01 ---", "--- 2026-05-02 ---"},
           {"Session 1 (2026-05-01)", "Session 2 (2026-05-02)"},
           {"## Dec 30", "## Jan 2"},
           {"## 4/30/2026", "## 5/1/2026"},
           {"## 30/04/2026", "## 01/05/2026"},
           {"## 20260430", "## 20260501"},
           {"## Friday, 1st May 2026", "## Saturday, 2nd May 2026"}}) {
    const std::string form = older;
    CAPTURE(form);
    CHECK(widget(older + "\nNEXT\n- widget\n\n" + newer + "\nNEXT\n- gadget\n").stance.superseded);
    CHECK_FALSE(widget(newer + "\nNEXT\n- widget\n\n" + older + "\nNEXT\n- gadget\n").stance.superseded);
  }
}

TEST_CASE("orders in prose, answers in a table, and lists that Markdown does not know") {
  for (const std::string text :
       {"The parser works. Next, write the widget.", "Create `widget`.", "Don't forget to add a widget.",
        "Nobody has written the widget.", "I ran out of time for the widget.",
        "| Part | Done? |\n|---|---|\n| widget | no |", "## Plan\n- widget",
        "| a | b |\n|---|---|\n| c | d |\n## Next\n- widget", "Done:\n- gadget\nNext:\n- widget",
        "Remaining\n~~~~~~~~~\n\n#. widget", "To do:\na) gadget, finished\nb) widget"}) {
    CAPTURE(text);
    CHECK(widget(text).stance.work == Work::pending);
  }
  for (const std::string text :
       {"Build times of the widget are fine.", "## Usage\nThen add a widget.", "## Pricing plan\n- widget"}) {
    CAPTURE(text);
    CHECK(widget(text).stance.work == Work::none);
  }
}

TEST_CASE("reported words are examples, and HTML can strike text") {
  CHECK(widget("The old page says \"see the widget\".").stance.example);
  CHECK_FALSE(widget("goal: \"see the widget\"").stance.example);
  CHECK_THROWS(widget("Keep <del>the widget</del> this."));
}

TEST_CASE("one line is enough to show its language") {
  for (const std::string text :
       {"`widget` fehlt noch.", "Falta crear `widget`.", "Ainda falta criar `widget`."}) {
    CAPTURE(text);
    CHECK(widget(text).stance.work == Work::pending);
  }
  CHECK(parse("- Status: stable\n- Suite: green\n", "n.md").value().language == "en");
}

TEST_CASE("dated sections and decisions are no journal") {
  CHECK(superseded_dates("## Open issues (2026-05-01)\na\n## Status (2026-05-02)\nb\n").empty());
  CHECK(superseded_dates("# Decisions\n## 2026-05-01\na\n## 2026-05-02\nb\n").empty());
}

}  // namespace carry::read
