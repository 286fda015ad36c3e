#include "carry/read/assertion.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace carry::read::assertion_test {
namespace {

/// Whether the last place where `words` stand in the note plainly asserts them.
bool is_plain(std::string_view text, std::string_view words, Matter matter, bool never_fitted = false) {
  const Note note = parse(text, "HANDOFF.md").value();
  const size_t at = note.text.rfind(words);
  const auto sentence =
      std::ranges::find_if(note.sentences, [&](const Sentence& each) { return each.span.end > at; });
  Assertion assertion{.sentence = static_cast<size_t>(sentence - note.sentences.begin()),
                      .span = {at, at + words.size()},
                      .matter = matter,
                      .never_fitted = never_fitted};
  assertion.found.add("`PAGE_SIZE` is now 25 in src/export.py");
  return !doubt_about(note, assertion);
}

}  // namespace

TEST_CASE("a value is asserted in a plain form") {
  for (const char* text :
       {"`PAGE_SIZE` is 10.", "The exporter uses `PAGE_SIZE = 10`.",
        "In `src/export.py`, `PAGE_SIZE` is 10 for now.",
        "# Handoff, 2026-03-02\n\n## Settings\n\n| Name | Default |\n|---|---|\n| `PAGE_SIZE` | 10 |\n"}) {
    CAPTURE(text);
    CHECK(is_plain(text, "10", Matter::value));
    CHECK(is_plain(text, "10", Matter::value, true));
  }
}

TEST_CASE("any other form leaves a doubt, whatever its words") {
  for (const char* text :
       {"Wombat favours `PAGE_SIZE = 10`.", "On the wombat, `PAGE_SIZE` is 10.",
        "`PAGE_SIZE` is 10 for wombats.", "Wombat: `PAGE_SIZE = 10`", "The wombat's `PAGE_SIZE` is 10.",
        "## Log\n\n- `PAGE_SIZE` is 10.", "`PAGE_SIZE = 10` wombatted the queue.", "> `PAGE_SIZE` is 10.",
        "\"`PAGE_SIZE` is 10\"", "- 2026-03-02: `PAGE_SIZE` is 10.",
        "## On the wombat\n\n- `PAGE_SIZE` is 10.", "| Name | Wombat |\n|---|---|\n| `PAGE_SIZE` | 10 |\n",
        "These come from staging.\n\n- `PAGE_SIZE` is 10.", "`PAGE_SIZE` is 10. That is wrong."}) {
    CAPTURE(text);
    CHECK_FALSE(is_plain(text, "10", Matter::value));
  }
}

TEST_CASE("a value that never fitted needs familiar words throughout") {
  for (const char* text : {"The wombat uses `PAGE_SIZE = 10`.", "## Wombat\n\n- `PAGE_SIZE` is 10.",
                           "`PAGE_SIZE = 10` fixes the wombat."}) {
    CAPTURE(text);
    CHECK(is_plain(text, "10", Matter::value));
    CHECK_FALSE(is_plain(text, "10", Matter::value, true));
  }
}

TEST_CASE("a name may have any words around it, in the present tense") {
  for (const char* text : {"Wombats are fed by `feed.py`.", "See `feed.py` for the old recipes.",
                           "## Done\n\n- The rules are in `feed.py`."}) {
    CAPTURE(text);
    CHECK(is_plain(text, "feed.py", Matter::name));
  }
  for (const char* text : {"The leak came from `feed.py`.", "The handbook reckons `feed.py` is the place.",
                           "`feed.py` is on the release branch.", "## Done\n\n- Tests for `feed.py`",
                           "On the wombat, run `feed.py`."}) {
    CAPTURE(text);
    CHECK_FALSE(is_plain(text, "feed.py", Matter::name));
  }
}

TEST_CASE("what git has done stays done, but an earlier state is history") {
  CHECK(is_plain("`feat/x` was merged.", "feat/x", Matter::git_state));
  CHECK_FALSE(is_plain("`feat/x` was unmerged.", "feat/x", Matter::git_state));
}

}  // namespace carry::read::assertion_test
