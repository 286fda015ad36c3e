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

TEST_CASE("briefing: what is disproved is struck through, and what is suspect is marked with its commit") {
  const HookSandbox box;
  box.sh(R"(file src/store.py 'def put(): pass'; file src/old.py 'x = 1'; record 'Add the store'
write_note <<'END'
- Storage lives in `src/store.py`.
- Edit `src/old.py` by hand.
- PR #41 is open; the changelog is in English.

## Next steps
- Add a job queue for uploads.
END
save_note
git mv src/store.py src/storage.py; git rm -q src/old.py; record 'Add retry budget (#41)'
file src/queue.py 'class Queue:' '    def push(self, job): self.jobs.append(job)'; record 'Add a job queue for uploads')");
  const std::string text = box.briefing();
  CHECK_HAS(text, "1✗ - Storage lives in ~~`src/store.py`~~ [in fact: ");
  CHECK_HAS(text, "src/storage.py");
  CHECK_HAS(text, "2✗ - Edit ~~`src/old.py`~~ [in fact: ");
  CHECK_HAS(text, "] by hand.");
  CHECK_HAS(text, "newest first ==\n- " + box.sh("tip") + " Add a job queue");
  CHECK_HAS(text, "3✗ - ~~PR #41 is open~~ [in fact: PR #41 was merged");
  CHECK_HAS(text, "]; the changelog is in English.");
  CHECK_HAS(text, "6? - Add a job queue for uploads. [suspect: looks done in " + box.sh("tip"));
}

TEST_CASE("briefing: what stands beside an untrue claim is kept") {
  const HookSandbox box;
  box.sh(R"sh(write_note <<'END'
- Retry budget (PR #41 is open) needs a changelog entry.
- **Status:** PR #42 is open, and it blocks the release.

| work | state |
|---|---|
| cache    | PR #43 is open |

- PR #44 is open and the contract is unsigned.
END
save_note; for n in 41 42 43 44; do record "Work (#$n)"; done)sh");
  const std::string text = box.briefing();
  CHECK_HAS(text, "1✗ - Retry budget (~~PR #41 is open~~ [in fact: ");
  CHECK_HAS(text, "]) needs a changelog entry.");
  CHECK_HAS(text, "2✗ - **Status:** ~~PR #42 is open");
  CHECK_HAS(text, "| work | state |\n6✗ | cache | ~~PR #43 is open~~ [in fact: ");
  CHECK_HAS(text, "] and the contract is unsigned.");
}

TEST_CASE("briefing: a recount stands beside the figure, and puts what rests on it in doubt") {
  const HookSandbox box;
  box.sh(R"(mkdir migrations; for n in 1 2 3; do file migrations/$n.sql "-- $n"; done; record 'Add migrations'
            write_note <<<'- There are 3 files in `migrations/`, so the upgrade is quick.'; save_note
            file migrations/4.sql '-- 4'; record 'Add another')");
  const std::string text = box.briefing();
  CHECK_HAS(text, "There are ~~3 files~~ [in fact: migrations now has 4 files");
  CHECK_HAS(text, "[suspect: ");
}

TEST_CASE("briefing: an interval that was left behind is shown as it should read") {
  const HookSandbox box;
  box.sh(R"sh(write_note <<<'- 3 of 17 sampled pages failed (95% CI 6–41%).'; save_note
              write_note <<<'- 4 of 17 sampled pages failed (95% CI 6–41%).'; save_note)sh");
  const std::string text = box.briefing();
  CHECK_HAS(text, "(95% CI ~~6–41%~~ [in fact: computed from 3 of 17; 4 of 17 gives 9.6–47%");
}

TEST_CASE("briefing: a note with nothing to check is not called clear") {
  const HookSandbox box;
  box.write("HANDOFF.md", "The billing thing is sorted; the reviewer has the rest.\n");
  const std::string text = box.briefing();
  CHECK_HAS(text, "| means not checked");
  CHECK_HAS(text, "1| The billing");
  CHECK_LACKS(text, "Nothing was found untrue");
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
  CHECK_HAS(text, fmt::format("{} more flagged lines", 500 - occurrences(text, "lives in ~~")));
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
  CHECK_HAS(text, "- STATUS.md:1 ~~The parser is in `src/a.py`.~~ [in fact: ");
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

TEST_CASE("briefing: a line looks checked only if all that it says was") {
  const HookSandbox box;
  box.sh(R"sh(file src/pool.py 'SIZE = 4'; record 'Add the pool'
write_note <<'END'
# All about `src/pool.py`
- `SIZE` is 4.
- `SIZE` is 4, which starves the importer.
- `src/pool.py` closes idle connections.
- PR #7 is open.
- [ ] `src/pool.py`
END
save_note)sh");
  const std::string text = box.briefing();
  for (const char* line :
       {"\n1| # All", "\n2✓ - `SIZE`", "\n3| - `SIZE`", "\n4| - `src", "\n5| - PR", "\n6| - [ ]"})
    CHECK_HAS(text, line);
}

TEST_CASE("briefing: what was approved keeps the value that was approved") {
  const HookSandbox box;
  box.sh(R"sh(file src/pool.py 'SIZE = 4'; write_note <<<'- Approved: `SIZE` is 4.'; record 'Add the pool'
              file src/pool.py 'SIZE = 9'; record 'Widen the pool')sh");
  const std::string text = replace_all(box.briefing(), "~~", "");
  CHECK_HAS(text, "Approved: `SIZE` is 4");
  CHECK_LACKS(text, "`SIZE` is 9");
  CHECK_HAS(text, box.sh("tip"));
}

TEST_CASE("briefing: it says of each decision whether it stands") {
  const HookSandbox box;
  box.sh(
      R"sh(jobs() { { echo id,state; seq "$1" | sed 's/$/,failed/'; seq $((20 - $1)) | sed 's/$/,ok/'; } >jobs.csv; }
write_note <<'END'
- 1 of 20 jobs in `jobs.csv` failed.
- The failure rate is under 10%, so nobody is on call.
- The failure rate is under 50%, so the queue stays on.
END
jobs 1; record 'Run the jobs'; jobs 4; record 'Run them again')sh");
  const std::string text = box.briefing();
  CHECK_HAS(text, "~~so nobody is on call~~ [in fact: this decision has fallen");
  CHECK_HAS(text, "so the queue stays on. [this decision still stands: 4 of 20 is 20%, under 50%]");
}

TEST_CASE("briefing: it ends with how to hand over, and with what to re-check first") {
  const HookSandbox box;
  CHECK_HAS(box.briefing(), "`carry new --write` drafts one");
  CHECK_HAS(box.briefing(), "`done` if no work is left, `blocked` if");
  CHECK_LACKS(box.briefing(), "Re-check first");
  box.sh(R"sh(write_note <<<'- Invoices are rounded down to whole cents.'; save_note
              file src/invoice.py 'ROUNDING = "half-even"'; record 'Round invoices to the nearest cent')sh");
  const std::string text = box.briefing();
  const std::string closing = text.substr(text.rfind("\n== "));
  CHECK_HAS(closing, "== Re-check first ==");
  CHECK_HAS(closing, "(line 1) \"Invoices are rounded down to whole cents.\": see " + box.sh("tip"));
  CHECK_HAS(closing, "`carry answer ID holds`");
}

TEST_CASE("briefing: a doubt that several lines share is spelled out once") {
  check::NoteReport carry{.path = "HANDOFF.md",
                          .note = read::parse("- One.\n- Two.\n", "HANDOFF.md").value()};
  for (const size_t sentence : {0U, 1U}) {
    carry.claims.push_back(
        {.claim = {carry.note.sentences[sentence].span, sentence},
         .finding = check::finding(check::Verdict::suspect, "why", "the queue was replaced")});
  }
  const std::string text = brief::briefing({.carry = carry.path, .report = check::Report{.notes = {carry}}});
  CHECK_HAS(text, "1? - One. [suspect: the queue was replaced]\n2? - Two. [suspect: as line 1]");
}

TEST_CASE("briefing: it names the observation that would settle a line") {
  const HookSandbox box;
  box.write(".carry.yml", "probes:\n  orders: {run: [cat, orders], about: open orders}\n");
  box.write("HANDOFF.md", "- There are 312 open orders.\n");
  CHECK_HAS(box.briefing(), "`carry observe orders` would settle line 1");
}

TEST_CASE("briefing: a very old carry comes with a warning") {
  const HookSandbox box;
  box.write("HANDOFF.md", "Next: rest.\n");
  CHECK_LACKS(box.briefing(), "very old");
  box.sh("touch -t 202001010000 HANDOFF.md");
  CHECK_HAS(box.briefing(), "Warning: this carry is very old");
}

TEST_CASE("briefing: a role hears of its mail, its debts, the answer to its wait and the others' work") {
  const HookSandbox box;
  box.sh(
      R"sh(file roles/art/inbox/old.md 'Welcome.'; file roles/art/CARRY.md '- Waiting on legal for the licence.'
              file roles/legal/CARRY.md 'Reading.'; file roles/web/CARRY.md '- Waiting on art for the logo.'; record 'Set up'
              file site.css 'a {}'; record 'Restyle the site'
              for n in {1..13}; do file roles/legal/CARRY.md "Reading page $n."; record 'Save the carry'; done
              carry save --role legal
              file roles/art/inbox/from-legal.md 'From: legal' '' 'The licence is refused.'
              file roles/web/inbox/from-legal.md 'Add an imprint.'; record 'Deliver')sh");
  const std::string text = box.carry({"hook", "session-start", "--role", "art"}).out;
  CHECK_HAS(text, "newest first ==\n- roles/art/inbox/from-legal.md: \"The licence is refused.\"");
  CHECK_HAS(text, "- line 1: legal has written since");
  CHECK_HAS(text, "- web waits for: logo");
  CHECK_HAS(text, "Restyle the site");
  for (const char* command :
       {"`carry save --role art`", "`carry ask --role art`", "`carry answer --role art ID"})
    CHECK_HAS(text, command);
  for (const char* absent : {"old.md", "imprint", "Save the carry", "chore: save"}) CHECK_LACKS(text, absent);
}

TEST_CASE("briefing: the merge that ends a wait is told once") {
  const HookSandbox box;
  box.sh(R"sh(file HANDOFF.md '- PR #41 is waiting for review.'; record Save
              file a.py 'x = 1'; record 'Add a budget (#41)')sh");
  const std::string text = box.briefing();
  CHECK_HAS(text, "[in fact: PR #41 was merged");
  CHECK(text.find("PR #41 was merged") == text.rfind("PR #41 was merged"));
}

TEST_CASE("briefing: a long line is shown whole or not at all") {
  const HookSandbox box;
  std::string note;
  const std::string words = "- Ask about " + std::string(900, 'w') + " and never skip the backup.\n";
  for (int i = 0; i < 30; ++i) note += words;
  box.write("HANDOFF.md", note);
  const std::string text = box.briefing();
  CHECK(occurrences(text, "| - Ask about") > 3);
  CHECK(occurrences(text, "| - Ask about") == occurrences(text, "| " + words));
  CHECK_HAS(text, "Left out for room");
}

TEST_CASE("briefing: the start of a very long carry is ready before its check begins") {
  const HookSandbox box;
  std::string note = "Call the printer first.\n\n";
  while (note.size() < 200'000) note += std::string(999, 'w') + "\n\n";
  box.write("HANDOFF.md", note);
  std::vector<std::string> offers;
  const auto offer = [&](const brief::Briefing& so_far) { offers.push_back(brief::briefing(so_far)); };
  brief::gather_briefing(workspace::open_workspace({box.repo()}).value(), {.on_progress = offer});
  REQUIRE(offers.size() > 1);
  CHECK_HAS(offers[1], "HANDOFF.md, as written and NOT checked ==\nThis is only its beginning");
  CHECK_HAS(offers[1], "1| Call the printer first.");
}

TEST_CASE("briefing: a credential reaches it from neither the carry nor the pinned rules") {
  const HookSandbox box;
  const std::string secret = "q7Zr2LmX9vTb4NcK";
  box.write("HANDOFF.md", "The store is at postgres://app:" + secret + "@db.internal/shop.\n");
  box.write("rules.md", "Log in at https://bot:" + secret + "@ci.internal/ only.\n");
  box.write(".carry.yml", "pinned: [rules.md]\n");
  const std::string text = box.briefing();
  CHECK_HAS(text, "Log in at");
  CHECK_LACKS(text, secret);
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
    RC_ASSERT(contains(text, "the last words\n"));
    RC_ASSERT(text.ends_with("else `active`.\n"));
  }));
}

}  // namespace carry::test
