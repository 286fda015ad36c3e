#include "hook/hook_sandbox.hpp"

namespace carry::test {
namespace {

constexpr std::string_view store_outdated = "carry: HANDOFF.md:1 is now stale";

/// Drives git through the installed hooks.
struct HookedRepository : HookSandbox {
  HookedRepository() {
    add_note_on_store();
    sh("carry init --client plain");
  }

  void enter_linked_worktree() {
    sh("git checkout -q --detach; git worktree add -q ../linked main");
    folder = "../linked";
  }
  /// What the script and git's hooks print.
  std::string said(const std::string& script) const {
    return sh(fmt::format("exec 2>&1; cd {}\n{}", folder, script));
  }

  std::string folder = ".";
};

}  // namespace

TEST_CASE("git hooks: each event reports once what it outdated") {
  for (const bool is_linked : {false, true}) {
    CAPTURE(is_linked);
    HookedRepository box;
    if (is_linked) box.enter_linked_worktree();
    const auto says_once = [&](const std::string& script) {
      const std::string text = box.said(script);
      CHECK_MESSAGE(occurrences(text, store_outdated) == 1, script, "\n", text);
      CHECK(occurrences(text, "carry:") == 1);
    };
    const auto is_silent = [&](const std::string& script) { CHECK_MESSAGE(box.said(script) == "", script); };
    const std::string back = "git checkout -q -B trial main; ";

    is_silent("file notes.txt one; record 'Unrelated work'");
    says_once("git checkout -q -b drop; git rm -q src/store.py; mkdir sub; cd sub; record 'Drop the store'");
    is_silent("git commit -q --amend -m 'Drop the whole store'");
    is_silent("file more.txt one; record 'More work'");
    is_silent("git checkout -q -b side main; file a.txt a; record a; file b.txt b; record b");

    says_once(back + "git merge -q --ff-only drop");
    says_once(back + "git merge -q --no-ff -m Merge drop");
    CHECK_LACKS(box.said(back + "git merge -q --squash drop"), "carry:");
    says_once("git commit -q -m Squash");
    says_once("git checkout -q -B trial side; git rebase -q drop");
    says_once("git checkout -q -B trial side; git rebase -q --apply drop");
    is_silent("git checkout -q -B trial drop; git rebase -q side");
    says_once(
        "git checkout -q -B trial side; git rm -q src/store.py; git commit -q --amend -m 'b, and drop'");
    says_once("git checkout -q -B trial side; git rebase -q drop -x 'git commit -q --amend --no-edit' 2>&1");
  }
}

TEST_CASE("git hooks: an amend is recognised in a reftable repository") {
  const HookSandbox box;
  if (box.sh("git refs migrate --ref-format=reftable 2>/dev/null || echo unable") == "unable") {
    MESSAGE("left out: this git cannot convert a repository to reftable");
    return;
  }
  CHECK_HAS(box.sh(R"(exec 2>&1; file a.c 'int a;'; record 'Add it'; write_note <<<'See `a.c`.'; save_note
                      carry init --client plain; git rm -q a.c; record 'Drop it')"),
            store_outdated);
  CHECK(box.sh("git commit -q --amend -m 'Drop a.c' 2>&1") == "");
}

TEST_CASE("git hooks: the commit that does a to-do names the row, in any role's note") {
  HookedRepository box;
  box.said(R"(file .carry.yml 'carry: roles/{role}/CARRY.md'; file roles/api/CARRY.md 'Next: rest.'
              file roles/web/CARRY.md '## Next steps' '- [ ] Translate the brochure' '- [ ] Create `src/queue.py`'; record 'Save')");
  const std::string text =
      box.said(R"(file src/queue.py 'class Queue:' '    def push(self, job): self.jobs.append(job)'
                                       CARRY_ROLE=api record 'Add the queue')");
  CHECK_HAS(text, "carry: roles/web/CARRY.md:3 is now stale (\"Create `src/queue.py`\")");
  CHECK(split_lines(text).size() == 1);
}

TEST_CASE("git hooks: a merge outdates what a note says of its branch") {
  HookedRepository box;
  box.said(
      R"(git checkout -q -b feat/pool; file pool.c 'int pool;'; record 'Add the pool'; git checkout -q main
              write_note <<<'- Branch `feat/pool` is not merged yet.'; save_note)");
  CHECK_HAS(box.said("later; git merge -q --no-ff --no-edit feat/pool"), store_outdated);
  CHECK(box.said("file x.txt x; record 'Go on'") == "");
}

TEST_CASE("git hooks: a tip that has moved is reported once, not at every commit") {
  HookedRepository box;
  CHECK(box.said(R"(write_note <<<"- main is at $(tip)."; save_note)") == "");
  CHECK_HAS(box.said("file x.txt x; record 'Go on'"), store_outdated);
  CHECK(box.said("file y.txt y; record 'Go further'") == "");
}

TEST_CASE("git hooks: claims about refs are reported by the commit that outdates them, and by no later one") {
  HookedRepository box;
  box.said(
      "git init -q --bare ../remote; git remote add origin ../remote; git checkout -q -b topic; git push -q "
      "-u origin topic");
  std::string claim;
  SUBCASE("pushed") {
    claim = "Everything is pushed.";
  }
  SUBCASE("ahead") {
    claim = "Branch `topic` is 0 commits ahead of `main`.";
  }
  box.said(fmt::format("write_note <<<'- {}'; save_note; git push -q", claim));
  REQUIRE_MESSAGE(box.carry({"check"}).status == 0, claim);
  CHECK_HAS(box.said("file x.txt x; record 'Go on'"), store_outdated);
  CHECK(box.said("file y.txt y; record 'Go further'") == "");
}

TEST_CASE("git hooks: notes are read as they are on disk") {
  HookedRepository box;
  const std::string drop = "later; git rm -q src/store.py; git commit -q -m 'Drop the store'";
  SUBCASE("an ignored note is watched") {
    box.said(
        "git rm -q HANDOFF.md; file .gitignore HANDOFF.md; record 'Ignore it'; write_note <<<'- Storage "
        "lives in `src/store.py`.'");
    CHECK_HAS(box.said(drop), store_outdated);
    CHECK(box.said("file x.txt x; record 'Go on'") == "");
  }
  SUBCASE("a line that is mended but not committed is not reported") {
    CHECK(box.said("write_note <<<'- There is no storage.'; " + drop) == "");
  }
  SUBCASE("nor is one that the same commit mends") {
    CHECK(box.said("git mv src/store.py src/db.py; write_note <<<'- Storage lives in `src/db.py`.'; record "
                   "'Rename'") == "");
  }
  SUBCASE("nor a peer's uncommitted change") {
    CHECK(box.said("rm src/store.py; file x.txt x; git add x.txt; git commit -q -m 'Add x'") == "");
  }
  SUBCASE("nor an old flag on a line that is only reworded") {
    box.said(drop);
    CHECK(box.said("write_note <<<'- All storage still lives in `src/store.py`.'; save_note") == "");
  }
}

TEST_CASE("git hooks: many outdated lines take a few lines") {
  HookedRepository box;
  box.said(
      R"(for n in {1..30}; do file lib/p$n.c "int v$n;"; echo "- Part $n lives in \`lib/p$n.c\`."; done >HANDOFF.md; record 'Save')");
  const std::string text = box.said("git rm -rq lib; record 'Drop them'");
  CHECK(split_lines(text).size() == 6);
  CHECK_HAS(text, "and 25 more lines in HANDOFF.md");
}

TEST_CASE("git hooks: they never fail a commit") {
  HookedRepository box;
  const std::string drop =
      "git rm -q src/store.py; git commit -q -m 'Drop the store'; .git/hooks/post-commit";
  SUBCASE("carry is no longer on the PATH") {
    CHECK(box.said(R"sh(file ../bin/keep ''; ln -s "$(command -v git)" ../bin/git; PATH=$SANDBOX/bin; )sh" +
                   drop) == "");
  }
  SUBCASE("carry is saving") {
    CHECK(box.said("export CARRY_SAVING=1; " + drop) == "");
  }
  SUBCASE("there is no note") {
    CHECK(box.said("git rm -q HANDOFF.md; " + drop) == "");
  }
  SUBCASE("the configuration is bad") {
    CHECK_HAS(box.said("file .carry.yml 'carri: x'; " + drop), "carri");
  }
  SUBCASE("time runs out") {
    CHECK_HAS(box.said("export CARRY_HOOK_DEADLINE_MS=0; " + drop), "time");
  }
  CHECK(box.sh("git log -1 --format=%s") == "Drop the store");
}

}  // namespace carry::test
