#include "restart/shop.hpp"

namespace carry::test {
namespace {

class IgnoringShop : public Shop {
 public:
  IgnoringShop() { sh("file .gitignore HANDOFF.md; file src/store.py pass; record 'Ignore the note'"); }
  std::string tip() const { return sh("git for-each-ref --format='%(objectname)' refs/carry/"); }
};

TEST_CASE_FIXTURE(IgnoringShop, "an ignored note is saved to a private ref, in the documented format") {
  const auto before = sh("git rev-parse HEAD; git ls-files --stage");
  write("docs/HANDOFF.md", "Next: step 1.\r\n");
  const auto saved = carry({"save", "docs/HANDOFF.md"});
  CHECK_EXIT(saved, 0);
  CHECK_HAS(saved.out, "on refs/carry/");
  const auto first = tip();
  write("docs/HANDOFF.md", "Next: step 2.\n");
  CHECK(carry({"save", "docs/HANDOFF.md", "--checkpoint"}).status == 0);

  CHECK(sh("git rev-parse HEAD; git ls-files --stage") == before);
  CHECK(sh("git rev-list --parents " + tip()) == fmt::format("{} {}\n{}", tip(), first, first));
  CHECK(sh("git ls-tree -r --name-only " + tip()) == "docs/HANDOFF.md");
  CHECK(sh("git show " + first + ":docs/HANDOFF.md; echo .") == "Next: step 1.\r\n.");
  CHECK(sh("git log -1 --format='%(trailers)' " + tip()) ==
        "Carry: docs/HANDOFF.md\nCarry-Save: checkpoint\nCarry-Head: " + sh("git rev-parse HEAD"));
  CHECK(sh("git fsck --strict 2>&1").empty());
}

TEST_CASE_FIXTURE(IgnoringShop, "a private save dates the note's claims") {
  write("HANDOFF.md", "Storage lives in `src/store.py`.\n");
  CHECK(carry({"save"}).status == 0);
  sh("git mv src/store.py src/storage.py; record 'Rename it'; touch HANDOFF.md");
  const auto refused = carry({"save"});
  CHECK_EXIT(refused, 1);
  CHECK_HAS(refused.out, "stale");
  CHECK_HAS(refused.out, "src/storage.py");
}

TEST_CASE_FIXTURE(IgnoringShop, "the gate compares a private note against its ref's earlier tip") {
  const auto head = sh("carry gate --mark");
  write("HANDOFF.md", "Next: step 1.\n");
  CHECK(carry({"gate", "--since", head}).status == 1);
  sh("carry save");
  CHECK(carry({"gate", "--since", head, "--restart"}).status == 0);
  for (const std::string& beside : {std::string("HEAD"), sh("git rev-parse HEAD")}) {
    const auto shut = carry({"gate", "--since", beside});
    CHECK_EXIT(shut, 1);
    CHECK_HAS(shut.out, "carry gate --mark");
  }
  const auto first = sh("carry gate --mark");
  CHECK(first == tip());
  CHECK(carry({"gate", "--since", first}).status == 1);
  sh("record 'Later work'");
  CHECK(carry({"gate", "--since", "HEAD"}).status == 1);
  sh("carry save --checkpoint");
  CHECK(carry({"gate", "--since", first}).status == 0);
  CHECK(carry({"gate", "--since", "HEAD~"}).status == 0);
  CHECK(carry({"gate", "--since", first, "--restart"}).status == 1);
  write("HANDOFF.md", "Next: step 2.\n");
  CHECK(carry({"gate", "--since", first}).status == 1);
}

TEST_CASE_FIXTURE(IgnoringShop, "--with goes to the branch while the note stays off it") {
  sh("file HANDOFF.md 'Next: step 1.'; file lib/a.c 1; carry save --with .");
  CHECK(files_of() == "lib/a.c");
  CHECK_HAS(sh("git log -1 " + tip()), "Carry-Head: " + sh("git rev-parse HEAD"));
}

TEST_CASE_FIXTURE(IgnoringShop, "the index says whether an ignored note is tracked") {
  sh("file HANDOFF.md 'Next: step 1.'; git add -f HANDOFF.md; carry save");
  CHECK(files_of() == "HANDOFF.md");
  CHECK(tip().empty());
  sh("git rm -q --cached HANDOFF.md; carry save");
  CHECK(sh("git ls-files HANDOFF.md").empty());
  CHECK_FALSE(tip().empty());
}

TEST_CASE("whether a note is ignored is git's answer") {
  const std::vector<std::pair<std::string, bool>> cases = {
      {"file .gitignore docs/ '!*.md'", true},
      {"file .gitignore '*' '!*.md'", true},
      {"file .gitignore '*' '!*/' '!*.md'", false},
      {"file ~/.config/git/ignore HANDOFF.md; file .gitignore '!HANDOFF.md'", false},
      {"git config extensions.worktreeConfig true; git config --worktree core.excludesFile ../rules", true},
      {"export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.excludesFile GIT_CONFIG_VALUE_0=../rules", true}};
  for (const auto& each : cases) {
    const std::string& rules = each.first;
    const bool is_ignored = each.second;
    INFO(rules);
    const Shop shop;
    shop.sh("file ../rules HANDOFF.md; file docs/HANDOFF.md Thinking.; " + rules +
            "; carry save docs/HANDOFF.md");
    CHECK(shop.sh("git ls-tree HEAD docs").empty() == is_ignored);
    CHECK(shop.sh("git for-each-ref refs/carry/").empty() != is_ignored);
  }
}

TEST_CASE_FIXTURE(IgnoringShop, "a private note stays so on a branch without the rule, until it is added") {
  sh("file HANDOFF.md Confidential.; carry save; git checkout -q -b older HEAD~; file a.txt 1");
  CHECK_HAS(sh("carry save --with ."), "its earlier saves were private");
  CHECK(files_of() == "a.txt");
  sh("file other.md Public.; carry save other.md --with .");
  CHECK(carry({"save", "other.md", "--with", "HANDOFF.md"}).status == 2);
  loop("echo Still confidential. >HANDOFF.md", {"--max-sessions", "1", "--note", "HANDOFF.md"});
  CHECK_LACKS(sh("git log --branches -p; git ls-files"), "onfidential");
  CHECK(sh("git status --porcelain") == "?? HANDOFF.md");
  sh("git add HANDOFF.md; carry save HANDOFF.md");
  CHECK(files_of() == "HANDOFF.md");
}

TEST_CASE_FIXTURE(Shop, "--with leaves out an ignored file that was tracked a moment ago") {
  sh("file conf/.env KEY=unset; file HANDOFF.md Thinking.; record Start; git rm -q --cached conf/.env;"
     "file .gitignore .env; file conf/.env KEY=local; file conf/a.txt 1");
  CHECK_HAS(carry({"save", "--with", "conf/.env"}).err, "git ignores it");
  CHECK_EXIT(carry({"save", "--with", "conf"}), 0);
  CHECK_EXIT(carry({"save", "--with", "."}), 0);
  hook("pre-commit", "git add --update");
  CHECK_HAS(carry({"save"}).err, "a git hook staged an ignored file");
  CHECK_LACKS(sh("git log -p"), "KEY=local");
  CHECK(sh("git status --porcelain") == "D  conf/.env");
}

TEST_CASE_FIXTURE(IgnoringShop, "each worktree has a private ref of its own") {
  sh("file HANDOFF.md 'Next: step 1.'; carry save; git worktree add -q ../side");
  const auto since = tip();
  sh("cd ../side; file HANDOFF.md 'Next: other work.'; carry save");
  CHECK(sh("carry gate --mark") == since);
  CHECK(split_lines(tip()).size() == 2);
}

TEST_CASE_FIXTURE(IgnoringShop, "a loop runs on a private note as on a tracked one") {
  const auto done = loop(R"(
    case $CARRY_SESSION in
      1) note; carry save; idle ;;
      2) note; exit 3 ;;
      3) grep -qi recovered "$CARRY_BRIEF" && log recovered; work; carry save; idle ;;
    esac)");
  CHECK_EXIT(done, 1);
  CHECK_HAS(done.err, "session 4 left no new carry");
  CHECK(logged() == "recovered");
  CHECK(sh("git rev-list --count " + tip()) == "3");
  CHECK(sh("git log --oneline -- HANDOFF.md").empty());
}

}  // namespace
}  // namespace carry::test
