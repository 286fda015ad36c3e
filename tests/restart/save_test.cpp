#include "restart/job.hpp"
#include "restart/shop.hpp"
#include "support/made_up.hpp"

namespace carry::test {
namespace {

TEST_CASE_FIXTURE(Shop, "save commits the note alone and leaves other work as it was") {
  sh("file a.txt 1; file b.txt 1; record 'Add two'; file a.txt 2; git add a.txt; file a.txt 3; file b.txt 2;"
     "file new.txt 1; git add new.txt; file loose.txt 1");
  const auto before = sh("git status --porcelain; git diff --cached; git diff");
  write("HANDOFF.md", "Next: finish pagination.\n");
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "Saved HANDOFF.md in " + sh("git rev-parse --short=7 HEAD"));
  CHECK_HAS(saved.out, "4 files left uncommitted: a.txt, b.txt, loose.txt, new.txt");
  CHECK(files_of() == "HANDOFF.md");
  CHECK(sh("git log -1 --format='%(trailers)'") == "Carry: HANDOFF.md\nCarry-Save: restart");
  CHECK(sh("git status --porcelain; git diff --cached; git diff") == before);

  CHECK(carry({"save", "--checkpoint", "--message", "#12 Pause"}).status == 0);
  CHECK(files_of().empty());
  CHECK(sh("git log -1 --format=%B") == "#12 Pause\n\nCarry: HANDOFF.md\nCarry-Save: checkpoint");
}

TEST_CASE_FIXTURE(Shop, "save refuses a corrected count beside its old interval") {
  sh("file HANDOFF.md '- 3 of 17 sampled pages failed (95% CI 6–41%).'; record 'Write the note'");
  const std::string text = "- 4 of 17 sampled pages failed (95% CI 6–41%).\n";
  write("HANDOFF.md", text);
  const auto before = git_state();
  const auto refused = carry({"save"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.out, "9.6–47%");
  CHECK_HAS(refused.err, "HANDOFF.md was not saved");
  CHECK(git_state() == before);
  CHECK(read("HANDOFF.md") == text);

  const auto forced = carry({"save", "--force"});
  CHECK_EXIT(forced, 0);
  CHECK_HAS(forced.out, "saved with 1 untrue claim");
}

TEST_CASE_FIXTURE(Shop, "an uncommitted change to another file objects only if it is saved too") {
  sh("file src/store.py pass; file HANDOFF.md 'Storage lives in `src/store.py`.'; record 'Add the store';"
     "rm src/store.py");
  CHECK(carry({"save", "--with", "src"}).status == 1);
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "only uncommitted work contradicts 1 claim");
  sh("record 'Drop the store'");
  CHECK(carry({"save"}).status == 1);
}

TEST_CASE_FIXTURE(Shop,
                  "a new line that uncommitted work disproves is refused, unless a peer may have done it") {
  sh(R"(file pool.py 'POOL_SIZE = 4'; file HANDOFF.md 'Next: rest.'; record Pool
        file pool.py 'POOL_SIZE = 9'; file HANDOFF.md '`POOL_SIZE` is 4.')");
  CHECK_EXIT(carry({"save"}), 1);
  sh("mkdir -p roles/api; mv HANDOFF.md roles/api/CARRY.md");
  CHECK_HAS(sh("carry save --role api"), "only uncommitted work contradicts 1 claim");
}

TEST_CASE_FIXTURE(Shop, "a conclusion is excused along with the fact that it rests on") {
  sh(R"sh(audit() { echo page,result; for n in $(seq 17); do echo "$n,$([ $n -le $1 ] && echo fail || echo pass)"; done; }
    audit 3 >audit.csv; file HANDOFF.md '- 3 of 17 pages in `audit.csv` failed (95% CI 6–41%).'; record Audit
    audit 4 >audit.csv)sh");
  const auto refused = carry({"save", "--with", "audit.csv"});
  CHECK_EXIT(refused, 1);
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "stale [derived]");
}

TEST_CASE_FIXTURE(Shop, "save warns of a guess stated as fact, and saves") {
  write("HANDOFF.md", "Root cause: the cache is never invalidated.\n");
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "[unbacked]");
}

TEST_CASE_FIXTURE(Shop, "--with takes new, changed and deleted files and folders") {
  sh("file gone.txt 1; file removed.txt 1; file out/kept.txt 1; record 'Add'; file .gitignore out/ '*.log';"
     "record 'Ignore'; rm gone.txt; git rm -q removed.txt; file out/kept.txt 2; file lib/a.c 1; file "
     "lib/a.log 1;"
     "file other.txt 1; file HANDOFF.md 'Next: step 2.'");
  const auto ignored = carry({"save", "--with", "lib/a.log"});
  CHECK_EXIT(ignored, 2);
  CHECK_HAS(ignored.err, "git ignores it");
  CHECK(carry({"save", "--with", "absent.txt"}).status == 2);
  CHECK(carry({"save", "--with", "../home"}).status == 2);
  const auto saved = carry({"save", "--with", "gone.txt", "removed.txt", "out/kept.txt", "lib"});
  CHECK_EXIT(saved, 0);
  CHECK(files_of() == "HANDOFF.md, gone.txt, lib/a.c, out/kept.txt, removed.txt");
  CHECK(sh("git status --porcelain") == "?? other.txt");
  CHECK(carry({"save", "--with", "."}).status == 0);
  CHECK(files_of() == "other.txt");
}

TEST_CASE_FIXTURE(Shop, "paths are literal") {
  write("notes/bystander.md", "Not this one.\n");
  for (const std::string name :
       {"notes/*.md", ":!odd.md", "-n.md", "設計 メモ.md", "two\nlines.md", "$(id) \"q\".md"}) {
    CAPTURE(name);
    write(name, "Next: step 2.\n");
    const auto since = sh("git rev-parse HEAD");
    const auto saved = carry({"save", "./" + name});
    CHECK_EXIT(saved, 0);
    CHECK(sh("git diff-tree -r -z --no-commit-id --name-only HEAD") == name + '\0');
    CHECK(carry({"gate", "./" + name, "--since", since, "--restart"}).status == 0);
  }
}

TEST_CASE_FIXTURE(Shop, "save and gate work wherever git does") {
  SUBCASE("a subfolder") {
    sh("file pkg/web/x 1; ln -s repo/pkg/web ../here");
  }
  SUBCASE("a linked worktree") {
    sh("git worktree add -q -b side ../here");
  }
  SUBCASE("an unborn branch") {
    sh("git init -q ../here");
  }
  SUBCASE("a detached HEAD") {
    sh("git checkout -q --detach; ln -s repo ../here");
  }
  SUBCASE("a shallow clone") {
    sh("record More; git clone -q --depth 1 \"file://$PWD\" ../here");
  }
  SUBCASE("SHA-256") {
    sh("git init -q --object-format=sha256 ../here");
  }
  SUBCASE("converted line ends") {
    sh("git config core.autocrlf true; ln -s repo ../here");
  }
  SUBCASE("a note that is a link") {
    sh("file docs/state.md 1; ln -s docs/state.md HANDOFF.md; ln -s repo ../here");
  }
  const auto done = attempt(R"(cd -P ../here; set -e
    for step in 1 2; do
      since=$(carry gate --mark); printf 'Next: step %s.\r\n' "$step" >HANDOFF.md
      carry gate --since "$since" && exit 9
      carry save; carry gate --since "$since" --restart
    done
    git show --format= HEAD)");
  CHECK_EXIT(done, 0);
  CHECK_HAS(done.out, "+Next: step 2.");
}

TEST_CASE_FIXTURE(Shop, "save declines in the middle of other work of git's") {
  sh("git checkout -qb side; file README.md side; record Side; git checkout -q main; file README.md main; "
     "record Main");
  std::string operation;
  SUBCASE("merge") {
    operation = "merge";
  }
  SUBCASE("rebase") {
    operation = "rebase";
  }
  SUBCASE("cherry-pick") {
    operation = "cherry-pick";
  }
  SUBCASE("squash merge") {
    operation = "squash merge";
  }
  SUBCASE("revert") {
    operation = "revert";
  }
  const std::string command = operation == "squash merge" ? "merge --squash" : operation;
  sh("! git " + command + " side; file README.md both; git add README.md; file HANDOFF.md 'Next: step 2.'");
  const auto before = git_state();
  const auto declined = carry({"save", "--force"});
  CHECK_EXIT(declined, 1);
  CHECK_HAS(declined.err, "a " + operation + " is in progress");
  CHECK(git_state() == before);
}

TEST_CASE_FIXTURE(Shop, "a revert in progress is seen where refs are in a reftable") {
  if (attempt("rm -rf .git; git init -q --ref-format=reftable").status != 0) {
    MESSAGE("left out: it needs git 2.45 or later");
    return;
  }
  sh("record Begin; file a.txt 1; record Add; file HANDOFF.md Thinking.; carry save; git revert -n HEAD~");
  CHECK_HAS(carry({"save"}).err, "a revert is in progress");
}

TEST_CASE_FIXTURE(Shop, "a squash that was given up blocks no save, even beside other staged work") {
  sh("git checkout -qb side; file a.txt 1; record Side; git checkout -q main; git merge -q --squash side;"
     "file HANDOFF.md Thinking.");
  CHECK_HAS(carry({"save"}).err, "a squash merge is in progress");
  sh("git restore --staged --worktree a.txt; file b.txt 1; git add b.txt");
  CHECK_EXIT(carry({"save"}), 0);
}

TEST_CASE_FIXTURE(Shop,
                  "a credential is committed by no way of saving, unless its line says that it is none") {
  const std::string token = "ghp_" + made_up(36);
  const std::string text = "Thinking.\n\nPush with `" + token + "`.";
  const auto check_refused = [&](const os::Completed& done, const std::string& words) {
    CHECK_EXIT(done, 1);
    CHECK_HAS(done.err, words);
    CHECK_LACKS(done.out + done.err + sh("git log --all -p; git diff --cached"), token);
  };
  write("HANDOFF.md", text);
  check_refused(carry({"save", "--force"}), "it holds what looks like a GitHub token on line 3");
  check_refused(loop("log ran"), "a GitHub token on line 3");
  CHECK(read("HANDOFF.md") == text);
  write("other.md", "Thinking.\n");
  check_refused(carry({"save", "other.md", "--with", "."}), "HANDOFF.md holds what looks like");
  check_refused(carry({"save", "other.md", "--message", token}), "--message holds");
  write("HANDOFF.md", "Thinking.\n");
  check_refused(loop("echo " + token + " >>HANDOFF.md"), "a GitHub token on line 2");
  write("HANDOFF.md", text + " <!-- not a secret -->\n");
  CHECK_EXIT(carry({"save"}), 0);
}

TEST_CASE_FIXTURE(Shop, "where the git directory cannot be written, save still checks, and says what to do") {
  // A file in the folder's place stops root too, which no mode does.
  sh("file HANDOFF.md 'Root cause: the cache is never invalidated.'; : >.git/carry");
  const auto refused = attempt("CARRY_SESSION=1 carry save");
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.out, "[unbacked]");
  CHECK_HAS(refused.err, "outside the sandbox, or exit, and the loop commits it");
}

TEST_CASE_FIXTURE(Shop, "a note that git has moved is saved with its move, and no other") {
  sh("file HANDOFF.md 'Next: step 2.'; record Note; git mv HANDOFF.md CARRY.md; git mv README.md INTRO.md");
  CHECK_EXIT(carry({"save"}), 0);
  CHECK(sh("git ls-tree --name-only HEAD -- '*.md' CARRY.md HANDOFF.md README.md") == "CARRY.md\nREADME.md");
  CHECK(sh("git status --porcelain") == "R  README.md -> INTRO.md");
}

TEST_CASE_FIXTURE(Shop, "inside a loop, every command takes the loop's note for the carry") {
  sh("file HANDOFF.md 'Other work.'; file mine.md '- [x] Pour the base' '- [ ] Raise the walls'; record "
     "Notes");
  const std::string in_loop = "CARRY_NOTE=$(pwd -P)/mine.md carry ";
  CHECK_HAS(sh(in_loop + "prune"), "Pour the base");
  CHECK_HAS(sh(in_loop + "log"), "mine.md");
  CHECK_HAS(sh(in_loop + "check --all"), "mine.md");
  CHECK_HAS(sh(in_loop + "hook session-start </dev/null"), "Raise the walls");
  CHECK_HAS(sh(in_loop + "log --role reviewer"), "HANDOFF.md");
}

TEST_CASE_FIXTURE(Shop, "save needs a note with something in it") {
  CHECK(carry({"save"}).status == 2);
  CHECK(carry({"save", "absent.md"}).status == 2);
  CHECK_HAS(carry({"save", "."}).err, "is a folder");
  CHECK_HAS(carry({"save", ".git/config"}).err, "not a note");
  sh("git init -q inner; git -C inner commit -q --allow-empty -m Begin; file inner/note.md Text");
  CHECK_HAS(carry({"save", "inner/note.md"}).err, "another repository");
  write("HANDOFF.md", "\xEF\xBB\xBF \n");
  const auto empty = carry({"save", "--force"});
  CHECK_EXIT(empty, 1);
  CHECK_HAS(empty.err, "it is empty");
  sh("file ../outside.md Text; ln -sf ../outside.md HANDOFF.md");
  CHECK(carry({"save", "HANDOFF.md"}).status == 2);
}

TEST_CASE_FIXTURE(Shop, "save waits for git's lock and never deletes it") {
  sh("file HANDOFF.md 'Next: step 2.'; : >.git/index.lock");
  const auto refused = carry({"save", "--git-wait", "0"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.err, "another process holds " + repo() + "/.git/index.lock");

  Job save(*this, {"env", "GIT_TRACE=" + top() + "/trace", "carry", "save", "--git-wait", "5m"},
           Job::On::pipe);
  save.await([&] {
    return reached("trace") && split(replace_all(read("../trace"), "git add", "\1"), '\1').size() > 2;
  });
  sh("rm .git/index.lock");
  CHECK(save.finish() == 0);
  CHECK(files_of() == "HANDOFF.md");
}

TEST_CASE_FIXTURE(Shop, "a disk with no room loses nothing") {
  write("HANDOFF.md", "Next: step 2.\n");
  const auto before = git_state();
  const auto refused = attempt("trap '' XFSZ; ulimit -f 0; carry save");
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.err, "File too large");
  CHECK(git_state() == before);
  CHECK(read("HANDOFF.md") == "Next: step 2.\n");
  CHECK(carry({"save"}).status == 0);
}

}  // namespace
}  // namespace carry::test
