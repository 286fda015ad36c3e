#include "carry/read/agenda.hpp"

#include <doctest/doctest.h>

namespace carry::read::agenda_test {
namespace {

std::string waits(std::string_view text) {
  std::vector<std::string> found;
  for (const Wait& wait : waits_in(parse(text, "HANDOFF.md").value(), {"legal", "data-eng"}))
    found.push_back(fmt::format("{}{}: {}", wait.is_owed ? "owes " : "", wait.who, wait.what));
  return join(found, " | ");
}

std::string first_step(std::string_view text) {
  const Note note = parse(text, "HANDOFF.md").value();
  const auto steps = pending_sentences(note);
  return steps.empty() ? "" : plain_words(note, note.sentences[steps.front()]);
}

TEST_CASE("a wait names who holds the work up, and what for") {
  CHECK(waits("Waiting on legal to approve the new terms.") == "legal: approve the new terms");
  CHECK(waits("- Blocked on **Legal's** review of `terms.md`") == "legal: review of terms.md");
  CHECK(waits("Awaiting a review of the export from @data-eng.") == "data-eng: review of the export");
  CHECK(waits("data-eng still owes me the schema.") == "data-eng: schema");
  CHECK(waits("## Waiting on\n\n- legal: the licence text\n- you: pick a name") ==
        "legal: licence text | you: pick a name");
  CHECK(waits("Needs the user's approval before the key is rotated.") ==
        "you: approval before the key is rotated");
  CHECK(waits("Waiting for the nightly build.") == ": nightly build");
  CHECK(waits("Waiting on the legal notice to render.") == ": legal notice to render");
}

TEST_CASE("a debt runs the other way") {
  CHECK(waits("I owe legal a list of licences.") == "owes legal: list of licences");
  CHECK(waits("We owe a sample file to data-eng.") == "owes data-eng: sample file");
  CHECK(waits("legal is waiting on me for the list.") == "owes legal: list");
}

TEST_CASE("what is over, denied or between others is no wait") {
  CHECK(waits("- [x] Waiting on legal to approve") == "");
  CHECK(waits("Not waiting on legal any more.") == "");
  CHECK(waits("We were waiting on legal last week.") == "");
  CHECK(waits("## Blockers\n\nNone.") == "");
  CHECK(waits("Waiting on: nothing") == "");
  CHECK(waits("legal is waiting on data-eng for the list.") == "");
  CHECK(waits("The parser needs a rewrite.") == "");
}

TEST_CASE("the next step is the first that is called next, or else the first that is open") {
  CHECK(first_step("## Known issues\n\n- Export is slow\n\n## Next\n\n- [x] Parse\n- [ ] Print `a.md`.") ==
        "Print a.md");
  CHECK(first_step("The parser works.\n\nNext: add the printer.") == "add the printer");
  CHECK(first_step("The parser works.") == "");
}

}  // namespace
}  // namespace carry::read::agenda_test
