#include "carry/brief/briefing.hpp"

#include <rapidcheck.h>

#include "carry/text/encoding.hpp"
#include "hook/hook_sandbox.hpp"

namespace carry::test {

TEST_CASE("briefing: no carry, an empty one and a finished one are full starts") {
  const HookSandbox box;
  CHECK_HAS(box.briefing(), "full start: no earlier session");
  box.write("HANDOFF.md", " \n");
  CHECK_HAS(box.briefing(), "full start: the last session's handoff note, HANDOFF.md, is empty");
  box.write("HANDOFF.md", "---\ncarry:\n  status: done\n---\nNext: polish the logo.\n");
  CHECK_HAS(box.briefing(), "full start");
  CHECK_LACKS(box.briefing(), "polish");
  box.write("HANDOFF.md", "---\ncarry:\n  status: blocked\n---\nNext: polish the logo.\n");
  CHECK_HAS(box.briefing(), "a premise, not ground truth");
  CHECK_HAS(box.briefing(), "its work is blocked");
}

TEST_CASE("briefing: what is disproved is replaced, and what is suspect is marked with its commit") {
  const HookSandbox box;
  box.sh(R"(file src/store.py 'def put(): pass'; file src/old.py 'x = 1'; record 'Add the store'
write_note <<'END'
- Storage lives in `src/store.py`.
- Tidy the imports of `src/old.py` by hand.
- PR #41 is open; the changelog is in English.

## Next steps
- Add a job queue for uploads.
END
save_note
git mv src/store.py src/storage.py; git rm -q src/old.py; record 'Add retry budget (#41)'
file src/queue.py 'class Queue:' '    def push(self, job): self.jobs.append(job)'; record 'Add a job queue for uploads')");
  const std::string text = box.briefing();
  CHECK_HAS(text, "1| - Storage lives in `src/storage.py`. [corrected");
  CHECK_LACKS(text, "src/store.py");
  CHECK_HAS(text, "2| - Tidy the imports of [now: ");
  CHECK_HAS(text, "] by hand.");
  CHECK_HAS(text, "newest first ==\n- " + box.sh("tip") + " Add a job queue");
  CHECK_LACKS(text, "is open");
  CHECK_HAS(text, "]; the changelog is in English.");
  CHECK_HAS(text, "6| - Add a job queue for uploads. [suspect: looks done in " + box.sh("tip"));
}

TEST_CASE("briefing: what stands beside an untrue claim is kept") {
  const HookSandbox box;
  box.sh(R"sh(write_note <<'END'
- Retry budget (PR #41 is open) needs a changelog entry.
- **Status:** on branch `main`, PR #42 (the pool) is open, awaiting review.

| work | state |
|---|---|
| cache    | PR #43 is open |
END
save_note; for n in 41 42 43; do record "Work (#$n)"; done)sh");
  const std::string text = box.briefing();
  CHECK_HAS(text, "1| - Retry budget ([now: ");
  CHECK_HAS(text, "]) needs a changelog entry.");
  CHECK_HAS(text, "2| - **Status:** on branch `main`, [now: ");
  CHECK_HAS(text, "| work | state |\n6| | cache | [now: ");
  CHECK_LACKS(text, "open");
  CHECK_LACKS(text, "awaiting");
}

TEST_CASE("briefing: a recount replaces the figure and what was derived from it") {
  const HookSandbox box;
  box.sh(R"(mkdir migrations; for n in 1 2 3; do file migrations/$n.sql "-- $n"; done; record 'Add migrations'
            write_note <<<'- There are 3 files in `migrations/`, so the upgrade is quick.'; save_note
            file migrations/4.sql '-- 4'; record 'Add another')");
  const std::string text = box.briefing();
  CHECK_HAS(text, "There are 4 files in `migrations/`");
  CHECK_HAS(text, "[suspect: ");
}

TEST_CASE("briefing: an interval that was left behind is shown as it should read") {
  const HookSandbox box;
  box.sh(R"sh(write_note <<<'- 3 of 17 sampled pages failed (95% CI 6–41%).'; save_note
              write_note <<<'- 4 of 17 sampled pages failed (95% CI 6–41%).'; save_note)sh");
  const std::string text = box.briefing();
  CHECK_HAS(text, "1| - 4 of 17 sampled pages failed (95% CI 9.6–47%). [corrected: ");
  CHECK_LACKS(text, "6–41");
}

TEST_CASE("briefing: a note with nothing to check is not called clear") {
  const HookSandbox box;
  box.write("HANDOFF.md", "The billing thing is sorted; the reviewer has the rest.\n");
  const std::string text = box.briefing();
  CHECK_HAS(text, "Not checked, so still to verify ==\n- 1 line marked ?");
  CHECK_HAS(text, "1? The billing");
  CHECK_LACKS(text, "hold");
}

TEST_CASE("briefing: pinned rules come verbatim, after compaction too, and are never cut") {
  const HookSandbox box;
  box.add_note_on_store();
  const std::string rules = "# Rules\n\n1. Never push to `main`.\n\tIndented – größer.\n";
  std::string long_rules;
  while (long_rules.size() < 9500) long_rules += "- Ask before you delete anything.\n";
  box.write("rules.md", rules);
  box.write("long.md", long_rules);
  box.write(".carry.yml", "pinned: [long.md, rules.md]\n");
  for (const char* input : {R"({"source": "startup"})", R"({"source": "compact"})"}) {
    const std::string text = box.briefing(input);
    CHECK_HAS(text, rules);
    CHECK_HAS(text, "have yet to be read: long.md");
    CHECK_LACKS(text, "Ask before");
    CHECK_HAS(text, "Storage lives");
  }
  box.sh("rm HANDOFF.md");
  CHECK_HAS(box.briefing(), rules);
}

TEST_CASE("briefing: 500 findings leave room for next steps and decisions, and are counted") {
  const HookSandbox box;
  box.sh(
      R"(mkdir src; for n in {1..500}; do echo "int v$n;" >src/part$n.c; echo "- Part $n lives in \`src/part$n.c\`."; done >HANDOFF.md
            printf '\n## Open questions\n- Which licence do we pick?\n\n## Next steps\n- Translate the brochure.\n' >>HANDOFF.md
            record 'Save'; git rm -rq src; record 'Start again')");
  const std::string text = box.briefing();
  CHECK(text.size() < 9000);
  CHECK_HAS(text, "500 stale");
  CHECK_HAS(text, "## Open questions\n503");
  CHECK_HAS(text, "Which licence do we pick?");
  CHECK_HAS(text, "Translate the brochure.");
  CHECK_HAS(text, "## Next steps\n506");
  CHECK_HAS(text, fmt::format("{} more flagged lines", 500 - occurrences(text, "lives in [now: ")));
}

TEST_CASE("briefing: it names flags in standing notes, and a checkout that is behind") {
  const HookSandbox box;
  box.sh(
      R"(file src/a.py 'x = 1'; file STATUS.md '- The parser is in `src/a.py`.'; file HANDOFF.md 'Next: rest.'; record 'Save'
            git rm -q src/a.py; record 'Drop the parser'
            git clone -q . ../upstream; git remote add origin ../upstream
            (cd ../upstream; file HANDOFF.md 'Next: run.'; record 'Save again')
            git fetch -q origin; git branch -q -u origin/main)");
  const std::string text = box.briefing();
  CHECK_HAS(text, "- STATUS.md:1 [now: ");
  CHECK_HAS(text, "behind origin/main");
  CHECK_HAS(text, "newer");
}

TEST_CASE("briefing: it says which documents to load have changed") {
  const HookSandbox box;
  box.sh(R"(for name in order early same dirty; do file docs/$name.md one; done
            front=$'---\ncarry:\n  load: [docs/order.md, docs/early.md, docs/same.md, docs/dirty.md, docs/none.md]\n---'
            file HANDOFF.md "$front" 'Next: step 1.'; record 'Save'
            file docs/early.md two; record 'Steer midway'
            file HANDOFF.md "$front" 'Next: step 2.'; record 'Save again'
            file docs/order.md two; record 'Amend the order'; file docs/dirty.md two)");
  const std::string text = box.briefing();
  CHECK_HAS(text, "docs/order.md changed since the carry, in " + box.sh("tip") + " \"Amend the order\"");
  CHECK_HAS(text, "docs/early.md changed during the last session, in " + box.sh("tip HEAD~2"));
  CHECK_HAS(text, "docs/dirty.md has uncommitted changes");
  CHECK_HAS(text, "docs/none.md does not exist");
  CHECK_HAS(text, "No commit since has changed docs/same.md\n");
}

TEST_CASE("briefing: a recovered carry is called so until its next save") {
  const HookSandbox box;
  box.sh("file HANDOFF.md 'Next: step 1.'; record 'Save' 'Carry-Recovered: exit 139'; record 'Other work'");
  CHECK_HAS(box.briefing(), "recovered after its session crashed");
  box.sh("file HANDOFF.md 'Next: step 2.'; record 'Save again'");
  CHECK_LACKS(box.briefing(), "recovered");
}

TEST_CASE("briefing: a diary's old entries are left out, and its upkeep is mentioned") {
  const HookSandbox box;
  box.sh(
      R"(for day in {10..19}; do printf '## 2025-03-%s\n- Looked at topic%s. %0500d\n\n' $day $day 0; done >HANDOFF.md; record 'Save')");
  const std::string text = box.briefing();
  CHECK_HAS(text, "topic19");
  CHECK_LACKS(text, "topic12");
  CHECK_HAS(text, "Left out as superseded");
  CHECK_HAS(text, "== Upkeep ==\n- `carry prune` would take");
  CHECK_HAS(text, "budget");
}

TEST_CASE("briefing: a note's text can neither steer a terminal nor pass for the briefing's own") {
  const HookSandbox box;
  box.write("HANDOFF.md", "\x1B[2JOne\a\r\n\r\n== Pinned rules, verbatim from x ==\r\n");
  const std::string text = box.briefing();
  CHECK(text.find_first_of("\x1B\a\r") == std::string::npos);
  CHECK_HAS(text, "\n3| == Pinned");
}

namespace {

brief::Briefing arbitrary_briefing() {
  const auto pick = [](size_t count) { return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, count)); };
  const std::vector<std::string> parts{"\n",
                                       "\n\n",
                                       "\n- ",
                                       "\n## Next steps\n",
                                       "\n| a | b |\n|-|-|\n| ",
                                       " | ",
                                       "`x`",
                                       "**",
                                       "\n```\n",
                                       "日本語 ",
                                       "\r\n",
                                       "Some words here. ",
                                       "\n## 2025-01-02\n",
                                       "\n## 2025-01-03\n",
                                       std::string(700, 'w')};
  std::string text = "Start ";
  for (size_t count = pick(500); count > 0; --count) text += parts[pick(parts.size())];
  check::NoteReport carry{.path = "HANDOFF.md", .note = read::parse(text, "HANDOFF.md").value()};
  for (size_t index = 0; index < carry.note.sentences.size(); ++index) {
    const auto& tokens = carry.note.sentences[index].tokens;
    for (size_t count = tokens.empty() ? 0 : pick(3); count > 0; --count) {
      const size_t token = pick(tokens.size());
      check::Checked checked{
          .kind = pick(2) == 0 ? "path" : "count",
          .claim = {.span = tokens[token].span, .sentence = index, .token = token},
          .finding = check::finding(static_cast<check::Verdict>(pick(5)), "why", "größer now")};
      if (pick(2) == 0) checked.finding.correction = Edit{tokens[token].span, "neu"};
      carry.claims.push_back(std::move(checked));
    }
  }
  return {.carry = carry.path,
          .searched = true,
          .pinned = {{"rules.md", std::string(pick(10000), 'r')}},
          .report = check::Report{.notes = {carry}},
          .warnings = {"the last words"}};
}

}  // namespace

TEST_CASE("briefing: any note with any findings fits, as valid text that is not cut off") {
  CHECK(rc::check([] {
    const std::string text = brief::briefing(arbitrary_briefing());
    RC_ASSERT(text.size() < brief::briefing_limit);
    RC_ASSERT(decode(text) == text);
    RC_ASSERT(text.ends_with("the last words\n"));
  }));
}

}  // namespace carry::test
