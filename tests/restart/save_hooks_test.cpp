#include "restart/job.hpp"
#include "restart/shop.hpp"
#include "support/made_up.hpp"

namespace carry::test {
namespace {

TEST_CASE_FIXTURE(Shop, "a rejecting hook leaves the note and the index as they were") {
  SUBCASE("a new note") {}
  SUBCASE("a tracked note") {
    commit_note();
  }
  SUBCASE("a note with a staged draft") {
    sh("file HANDOFF.md Draft; git add HANDOFF.md");
  }
  SUBCASE("a note that is only announced") {
    sh("file HANDOFF.md Draft; git add -N HANDOFF.md");
  }
  sh("file HANDOFF.md 'Next: step 2.'; file lib/a.c 1; file peer.txt 1; git add peer.txt");
  hook("pre-commit", "log ran; echo 'lint: no'; exit 1");
  const auto before = git_state();
  const auto refused = carry({"save", "--with", "lib"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.err, "HANDOFF.md was not saved: a git hook rejected the commit\n  lint: no");
  CHECK(logged() == "ran");
  CHECK(git_state() == before);
  CHECK(read("HANDOFF.md") == "Next: step 2.\n");
}

TEST_CASE_FIXTURE(Shop, "a hook that reformats the note is reported, and its text is the one saved") {
  const std::string format = "grep -q ' $' HANDOFF.md || exit 0; echo 'Next: step 2.' >HANDOFF.md; ";
  SUBCASE("and stages it") {
    hook("pre-commit", format + "git add HANDOFF.md");
  }
  SUBCASE("and does not stage it") {
    hook("pre-commit", format + "exit 0");
  }
  SUBCASE("and fails once") {
    hook("pre-commit", format + "exit 1");
  }
  const auto since = sh("git rev-parse HEAD");
  write("HANDOFF.md", "Next: step 2. \n");
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "a git hook or an editor changed HANDOFF.md during the save");
  CHECK(read("HANDOFF.md") == "Next: step 2.\n");
  CHECK(sh("git status --porcelain").empty());
  CHECK(carry({"gate", "--since", since, "--restart"}).status == 0);
}

TEST_CASE_FIXTURE(Shop,
                  "a hook that changes the note at every commit costs two commits, and the save stands") {
  hook("pre-commit", "echo stamp >>HANDOFF.md");
  const auto since = sh("git rev-parse HEAD");
  write("HANDOFF.md", "Next: step 2.\n");
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "at every commit");
  CHECK(read("HANDOFF.md") == "Next: step 2.\nstamp\n");
  CHECK(sh("git rev-list --count " + since + "..HEAD") == "2");
  CHECK(sh("git status --porcelain").empty());
}

TEST_CASE_FIXTURE(Shop, "a hook that deletes the note and fails does not cost its text") {
  hook("pre-commit", "rm HANDOFF.md; exit 1");
  write("HANDOFF.md", "Next: step 2.\n");
  const auto before = git_state();
  const auto refused = carry({"save"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.err, "back as written");
  CHECK(read("HANDOFF.md") == "Next: step 2.\n");
  CHECK(git_state() == before);
}

TEST_CASE_FIXTURE(Shop,
                  "what is typed during rejected saves stays in the note, and what it replaced is kept") {
  write("HANDOFF.md", "Next: step 2.\n");
  hook("pre-commit", "echo Afterthought. >>HANDOFF.md; exit 1");
  CHECK_EXIT(carry({"save"}), 1);
  CHECK(read("HANDOFF.md") == "Next: step 2.\nAfterthought.\nAfterthought.\n");
  for (const std::string text : {"First rewrite.", "Second rewrite."}) {
    hook("pre-commit", "echo " + text + " >HANDOFF.md; exit 1");
    CHECK_HAS(carry({"save"}).err, "its earlier text is kept in " + repo() + "/.git/carry/set-aside/");
    CHECK(read("HANDOFF.md") == text + "\n");
  }
  CHECK(sh("sort -u .git/carry/set-aside/*") == "Afterthought.\nFirst rewrite.\nNext: step 2.");
  CHECK(sh("find .git/carry/set-aside -type f ! -perm 600").empty());
}

TEST_CASE_FIXTURE(Shop, "text that arrives while a hook runs is checked before any commit holds it") {
  std::string then;
  SUBCASE("a hook that stages nothing") {}
  SUBCASE("a hook that stages what has changed") {
    then = "git add HANDOFF.md";
  }
  const std::string token = "ghp_" + made_up(36);
  for (const std::string& typed : {std::string("See `README.md:900`."), token}) {
    write("HANDOFF.md", "Next: step 2.\n");
    hook("pre-commit", fmt::format("echo '{}' >>HANDOFF.md; {}", typed, then));
    const auto refused = carry({"save"});
    CHECK_EXIT(refused, 1);
    CHECK_HAS(refused.err, "it was edited during the save");
    CHECK_LACKS(sh("git log --all -p; git diff --cached"), typed);
    CHECK_HAS(read("HANDOFF.md"), typed);
  }
}

TEST_CASE_FIXTURE(Shop, "a hook that stages a new stamp at every commit still gets its commit") {
  hook("pre-commit", "echo stamp >>HANDOFF.md; git add HANDOFF.md");
  write("HANDOFF.md", "Next: step 2.\n");
  CHECK_EXIT(carry({"save"}), 0);
  CHECK(sh("git rev-list --count HEAD") == "2");
  CHECK(sh("git status --porcelain").empty());
}

TEST_CASE_FIXTURE(Shop, "files that a hook adds are named, and the next commit does not undo them") {
  sh("file old.txt 1; record Old; file HANDOFF.md 'Next: step 2.'");
  hook("pre-commit", "echo 1 >stamp.txt; echo 2 >README.md; git add stamp.txt README.md; git rm -q old.txt");
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "a git hook added to the commit: README.md, old.txt, stamp.txt");
  CHECK(sh("git status --porcelain").empty());
}

TEST_CASE_FIXTURE(Shop, "what a post-commit hook commits stays committed") {
  write("HANDOFF.md", "Next: step 2.\n");
  hook("post-commit", R"(rm "$0"; echo 1 >stamp.txt; git add stamp.txt; git commit -q --amend --no-edit
    (await saved; log $(git ls-files); reach listed) >/dev/null 2>&1 &)");
  CHECK(carry({"save"}).status == 0);
  CHECK(sh("git status --porcelain").empty());
  attempt("git rm -q README.md; reach saved; await listed");
  CHECK(logged() == "HANDOFF.md stamp.txt");
}

TEST_CASE_FIXTURE(Shop, "a slow hook keeps no peer from staging or committing") {
  write("HANDOFF.md", "Next: step 2.\n");
  hook("pre-commit", "reach hook; await staged");
  Job save(*this, {"carry", "save"}, Job::On::pipe);
  save.await([&] { return reached("hook"); });
  sh("file a.txt 1; git add a.txt; git commit -q --no-verify -m Peer a.txt; file b.txt 1; git add b.txt");
  reach("staged");
  CHECK_MESSAGE(save.finish() == 0, save.output());
  CHECK(files_of() == "HANDOFF.md");
  CHECK(sh("git status --porcelain") == "A  b.txt");
}

TEST_CASE_FIXTURE(Shop, "hooks can tell a save, are heard, and cannot start another") {
  write("HANDOFF.md", "Next: step 2.\n");
  hook("post-commit", R"(carry save; log "$CARRY_SAVING $?"; printf 'all \033[31mwell\n')");
  const auto saved = carry({"save"});
  CHECK_EXIT(saved, 0);
  CHECK(logged() == "1 1");
  CHECK_HAS(saved.err, "all well");
  CHECK(sh("git rev-list --count HEAD") == "2");
}

TEST_CASE_FIXTURE(Shop, "a save whose message a peer's replaced is made again") {
  const auto since = sh("git rev-parse HEAD");
  write("HANDOFF.md", "Next: step 2.\n");
  hook("commit-msg", R"(echo "A peer's message" >"$1"; rm "$0")");
  CHECK(carry({"save"}).status == 0);
  CHECK(carry({"gate", "--since", since, "--restart"}).status == 0);
}

TEST_CASE_FIXTURE(Shop, "a rejected save does not stage the reversal of a peer's commit that swept it up") {
  commit_note();
  write("HANDOFF.md", "Next: step 2.\n");
  hook("pre-commit", "git update-ref HEAD $(git commit-tree -p HEAD -m Peer $(git write-tree)); exit 1");
  CHECK(carry({"save"}).status == 1);
  CHECK(sh("git status --porcelain").empty());
}

TEST_CASE_FIXTURE(Shop, "Ctrl-C during a hook leaves the index as it was") {
  write("HANDOFF.md", "Next: step 2.\n");
  hook("pre-commit", "reach hook; idle");
  const auto before = git_state();
  Job save(*this, {"carry", "save"}, Job::On::terminal);
  save.await([&] { return reached("hook"); });
  save.type("\x03");
  CHECK(save.finish() == 130);
  CHECK(git_state() == before);
}

TEST_CASE_FIXTURE(Shop, "saves are signed if commits are") {
  std::string save = "HEAD";
  SUBCASE("on the branch") {}
  SUBCASE("on a private ref") {
    sh("echo HANDOFF.md >.git/info/exclude");
    save = "$(carry gate --mark)";
  }
  script("../signer",
         R"(cat >/dev/null; [ -e "$SANDBOX/key" ] || exit 2; printf '\n[GNUPG:] SIG_CREATED \n' >&2
    printf '%s\n' '-----BEGIN PGP SIGNATURE-----' '' mock '-----END PGP SIGNATURE-----')");
  sh("git config commit.gpgSign true; git config gpg.program \"$SANDBOX/signer\"; file HANDOFF.md 'Next: "
     "step 2.'");
  const auto before = git_state();
  const auto refused = carry({"save"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.err, "failed to sign");
  CHECK(git_state() == before);
  reach("key");
  CHECK(carry({"save"}).status == 0);
  CHECK_HAS(sh("git cat-file commit " + save), "gpgsig -----BEGIN PGP SIGNATURE-----");
}

}  // namespace
}  // namespace carry::test
