// The repositories that libgit2 cannot read, or reads wrongly.
#include <unistd.h>

#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "git/helpers.hpp"

namespace carry::test {
namespace {

constexpr std::string_view sample_history = R"(
  file .gitignore '*.log'; file src/a.py 'def a(): pass'; file src/old.py 'OLD = 1' 'OLDER = 2'; file lib/b.py 'B = 1'; record Add
  file HANDOFF.md "- The code landed in $(tip)." '- See `src/old.py` and `lib/b.py`.' '- `src/a.py` has uncommitted changes.'
  record Note; git tag -a -m Release v1; git branch side; git mv src/old.py src/new.py; record Rename
)";
constexpr std::string_view sample_dirt =
    "file src/a.py 'def a(): return 1'; file src/c.py C; file src/x.log L";

// All that the module says of the sample, but for hashes.
std::string account_of(git::Repository& repository) {
  git::Snapshot& now = repository.working_tree();
  const git::Oid then = id_of(repository, "v1");
  std::vector<std::string> refs;
  for (const git::Ref& ref : repository.refs())
    refs.push_back(ref.name + "=" + repository.commit(ref.target)->subject);
  const auto note = git::FileHistory(repository, repository.head(), "HANDOFF.md").version(0);
  return join(
      {repository.branch().value_or(""), join(refs, " "),
       subjects_of(repository.commits_between(then, repository.head())),
       listing_of(repository.changes(repository.at(then), now)), join(now.files(""), " "),
       names_of(now.list("")), names_of(now.list("src")), text_in(now, "lib/b.py"),
       git::fate_of(repository, repository.at(then), now, "src/old.py").renamed_to.value_or(""),
       note ? repository.commit(note->commit)->subject : "", now.blob("lib/b.py") ? "same" : "changed",
       repository.resolve(then.brief()) == then ? "resolved" : "", git::reflog(repository, "HEAD").at(0).why,
       std::to_string(repository.gaps())},
      "\n");
}

constexpr std::string_view sample_account = R"(main
refs/heads/main=Rename refs/heads/side=Note refs/tags/v1=Note
Rename
M src/a.py, A src/c.py, A src/new.py, D src/old.py
.gitignore HANDOFF.md README.md lib/b.py src/a.py src/c.py src/new.py
.gitignore HANDOFF.md README.md lib/ src/
a.py c.py new.py
B = 1
src/new.py
Note
same
resolved
commit: Rename
0)";

void check_sample(const Sandbox& box) {
  for (const char* supplier : {"", "program"}) {
    CAPTURE(supplier);
    CHECK(account_of(*open_repository(box.repo(), supplier)) == sample_account);
  }
  // Whenever git reads a split index, it sets the time of the shared part.
  const std::string listing = "ls -lR .git | grep -v sharedindex";
  const std::string stamp = box.sh("find .git -type f -exec touch -t 200101010000 {} +; " + listing);
  const auto done = box.carry({"check", "HANDOFF.md"});
  CHECK(box.sh(listing) == stamp);
  CHECK(done.status == 1);
  CHECK_MESSAGE(contains(done.out, "src/new.py"), done.out);
  CHECK_MESSAGE(contains(done.out, "5 claims: 4 hold, 1 stale"), done.out);
}

// Makes the repository again with options of `git init`. False if this git lacks them.
bool begin_again(const Sandbox& box, std::string_view options) {
  return box.sh(fmt::format(
             "rm -rf .git; if git init -q -b main {} 2>/dev/null; then record Begin; echo made; fi",
             options)) == "made";
}

bool git_knows_reftable() {
  const auto help = os::run({.arguments = {"git", "init", "-h"}});
  return help && contains(help->out + help->err, "ref-format");
}

}  // namespace

TEST_CASE("every format of index, pack and checkout gives the same answers from both suppliers") {
  for (const char* change : {
           "true",
           "git update-index --index-version 4; git update-index --split-index",
           "git config feature.manyFiles true; git config index.skipHash true; git read-tree HEAD",
           "git repack -qd; git multi-pack-index write; git commit-graph write --reachable; git pack-refs "
           "--all",
           "mv .git/objects ../objects; mkdir -p .git/objects/info; echo \"$SANDBOX/objects\" "
           ">.git/objects/info/alternates",
           "git config core.repositoryFormatVersion 1; git config extensions.worktreeConfig true",
           "git sparse-checkout set --no-sparse-index src; test ! -e lib",
           "git sparse-checkout set --sparse-index src; test ! -e lib",
       }) {
    INFO(std::string(change));
    const Sandbox box;
    box.sh(fmt::format("{}{}\n{}", sample_history, change, sample_dirt));
    check_sample(box);
  }
}

TEST_CASE("a SHA-256 repository is read through the git program") {
  const Sandbox box;
  REQUIRE(begin_again(box, "--object-format=sha256"));
  box.sh(fmt::format("{}{}", sample_history, sample_dirt));
  CHECK(open_repository(box.repo())->head().hex().size() == 64);
  check_sample(box);
}

TEST_CASE("a reftable repository is read through the git program") {
  if (!git_knows_reftable()) {
    MESSAGE("SKIPPED: reftable needs git 2.45 or later");
    return;
  }
  const Sandbox box;
  REQUIRE(begin_again(box, "--ref-format=reftable"));
  box.sh(fmt::format("{}{}", sample_history, sample_dirt));
  check_sample(box);
}

TEST_CASE("a linked worktree has its own HEAD and git directory, also with relative paths") {
  const Sandbox box;
  box.sh(R"(git worktree add -q -b feat/x ../linked; cd ../linked; file x X; record X
            echo 'gitdir: ../repo/.git/worktrees/linked' >.git; echo ../../../../linked/.git >../repo/.git/worktrees/linked/gitdir)");
  for (const char* supplier : {"", "program"}) {
    const auto repository = open_repository(box.top() + "/linked", supplier);
    CHECK(repository->root() == box.top() + "/linked");
    CHECK(repository->git_dir() == box.repo() + "/.git/worktrees/linked");
    CHECK(repository->common_dir() == box.repo() + "/.git");
    CHECK(repository->branch() == "feat/x");
    CHECK(repository->status().empty());
    CHECK(git::is_checked_out(*repository, "main"));
  }
}

TEST_CASE("a shallow clone says what it cannot tell") {
  const Sandbox box;
  box.sh(R"(git tag old; for i in 1 2 3; do file f $i; record $i; done
            git clone -q --depth 2 --no-tags "file://$PWD" ../shallow; git -C ../shallow fetch -q --depth 1 origin tag old)");
  for (const char* supplier : {"", "program"}) {
    const auto repository = open_repository(box.top() + "/shallow", supplier);
    const git::Oid boundary = id_of(*repository, "HEAD~1");
    CHECK(repository->is_shallow());
    CHECK(repository->is_ancestor(boundary, repository->head()) == true);
    CHECK(repository->is_ancestor(repository->head(), boundary) == false);
    CHECK(subjects_of(repository->commits_between(boundary, repository->head())) == "3");
    CHECK(repository->gaps() == 0);
    CHECK_FALSE(repository->is_ancestor(id_of(*repository, "old"), repository->head()).has_value());
    CHECK(repository->changes(boundary).empty());
    CHECK(repository->gaps() == 2);
    CHECK(contains(repository->last_gap(), "shallow"));
  }
}

TEST_CASE("a partial clone is never made to fetch") {
  for (const char* filter : {"blob:none", "tree:0"}) {
    const Sandbox box;
    box.sh(fmt::format(R"({}file src/a.py changed; record Change; git config uploadpack.allowFilter true
                          git clone -q --filter={} "file://$PWD" ../partial)",
                       sample_history, filter));
    const std::string packs = box.sh("ls ../partial/.git/objects/pack");
    for (const char* supplier : {"", "program"}) {
      const auto repository = open_repository(box.top() + "/partial", supplier);
      git::Snapshot& then = repository->at(id_of(*repository, "v1"));
      for (int asked = 0; asked < 2; ++asked) {
        const size_t gaps = repository->gaps();
        CHECK(then.read("src/a.py") == nullptr);
        CHECK(repository->gaps() > gaps);
      }
      CHECK(contains(repository->last_gap(), "partial clone"));
      CHECK(text_in(repository->at(repository->head()), "src/a.py") == "changed");
    }
    CHECK(box.carry({"check", "-C", "../partial"}).status <= 1);
    CHECK(box.sh("ls ../partial/.git/objects/pack") == packs);
  }
}

TEST_CASE("a missing or corrupt object is a gap, and proves nothing") {
  for (const char* object : {"HEAD~1", "HEAD~1^{tree}", "HEAD:src", "HEAD~1:HANDOFF.md", "HEAD"}) {
    for (const char* damage : {"rm -f $f", "rm -f $f; echo junk >$f",
                               "head -c $(($(wc -c <$f) - 9)) $f >../part; mv -f ../part $f"}) {
      INFO(std::string(object), ": ", std::string(damage));
      const Sandbox box;
      box.sh(fmt::format(
          R"(file src/a.py A; record Add; file HANDOFF.md "- See src/a.py, which landed in $(tip)."; record Note
                            file src/b.py B; record More; id=$(git rev-parse '{}'); f=.git/objects/${{id:0:2}}/${{id:2}}; {})",
          object, damage));
      for (const char* supplier : {"", "program"}) {
        os::Command command = box.command(
            {"env", fmt::format("CARRY_GIT_SUPPLIER={}", supplier), "carry", "check", "HANDOFF.md"});
        command.deadline = Deadline(std::chrono::seconds(30));
        const auto done = os::run(command);
        REQUIRE(done.has_value());
        CHECK_MESSAGE(done->status == 0, done->out, done->err);
      }
    }
  }
}

TEST_CASE("a damaged pack proves nothing") {
  const Sandbox box;
  box.sh(
      R"(file src/a.py A; record Add; file HANDOFF.md "- See src/a.py, which landed in $(tip)."; record Note
            file src/b.py B; record More; git repack -qad; chmod u+w .git/objects/pack/*)");
  const std::string pack = box.sh("echo .git/objects/pack/*.pack");
  const std::string bytes = box.read(pack);
  for (size_t at = 12; at < bytes.size(); at += 37) {
    CAPTURE(at);
    box.write(pack, std::string(bytes).replace(at, 1, 1, static_cast<char>(~bytes[at])));
    const auto done = box.carry({"check", "HANDOFF.md"});
    CHECK_MESSAGE(done.status == 0, done.out, done.err);
  }
}

TEST_CASE("a path in a submodule is read there, or is a gap") {
  const Sandbox box;
  box.sh(R"(git init -q -b main ../library; (cd ../library; file src/l.c one; record One)
            git -c protocol.file.allow=always submodule -q add ../library lib; record Add; git clone -q . ../clone; file lib/src/l.c two)");
  const auto repository = open_repository(box.repo());
  CHECK(repository->working_tree().type("lib") == git::EntryType::submodule);
  CHECK(text_in(repository->at(repository->head()), "lib/src/l.c") == "one");
  CHECK(text_in(repository->working_tree(), "lib/src/l.c") == "two");
  CHECK(join(repository->working_tree().files("lib/src"), " ") == "lib/src/l.c");
  CHECK(listing_of(repository->status()) == "M lib");
  CHECK(repository->blob(repository->changes(repository->head()).back().after) == nullptr);
  CHECK(repository->gaps() == 0);
  const auto clone = open_repository(box.top() + "/clone");
  CHECK_FALSE(clone->working_tree().exists("lib/src/l.c"));
  CHECK(clone->last_gap() == "submodule lib is not checked out");
}

TEST_CASE("replace refs are ignored by both suppliers") {
  const Sandbox box;
  box.sh("record Two; record Three; git replace --graft HEAD HEAD~2");
  for (const char* supplier : {"", "program"}) {
    const auto repository = open_repository(box.repo(), supplier);
    CHECK(subjects_of(repository->commits_between({}, repository->head())) == "Three, Two, Begin");
  }
}

TEST_CASE("filters and line ends do not make a file changed") {
  const Sandbox box;
  box.sh(R"(git config filter.lfs.clean 'cat >/dev/null; echo version https://git-lfs.github.com/spec/v1'
            file .gitattributes '*.csv filter=lfs' '*.txt text eol=crlf'; file rows.csv a,b; printf 'one\r\n' >notes.txt
            record Add; touch rows.csv notes.txt; git clone -q . ../clone)");
  const auto repository = open_repository(box.repo());
  git::Snapshot& head = repository->at(repository->head());
  for (const char* path : {"rows.csv", "notes.txt"})
    CHECK(repository->working_tree().blob(path) == head.blob(path));
  CHECK(text_in(head, "rows.csv") == "a,b");
  CHECK(repository->gaps() == 0);
  const auto clone = open_repository(box.top() + "/clone");
  CHECK(clone->working_tree().read("rows.csv") == nullptr);
  CHECK(contains(clone->last_gap(), "Git LFS"));
}

TEST_CASE("git decides about a repository of another user") {
  if (::geteuid() != 0) {
    MESSAGE("SKIPPED: only root can give a folder to another user");
    return;
  }
  const Sandbox box;
  box.sh("file HANDOFF.md 'See README.md.'; record Note; chown -R 54321 .");
  const auto refused = box.carry({"check"});
  CHECK(refused.status == 2);
  CHECK(contains(refused.err, "safe.directory"));
  box.sh("git config --global safe.directory '*'");
  CHECK(box.carry({"check"}).status == 0);
}

TEST_CASE("a hook's variables hold for its own repository, from any folder, and for no other") {
  const Sandbox box;
  box.sh(
      R"(file src/a A; record Add; git worktree add -q -b feat/x ../linked; git init -q -b other ../other; cd ../linked
            file src/new N; cp ../repo/.git/worktrees/linked/{index,next}; GIT_INDEX_FILE=$SANDBOX/repo/.git/worktrees/linked/next git add .)");
  const Variable git_dir("GIT_DIR", box.repo() + "/.git/worktrees/linked");
  const Variable index("GIT_INDEX_FILE", box.repo() + "/.git/worktrees/linked/next");
  for (const char* supplier : {"", "program"}) {
    const auto own = open_repository(box.top() + "/linked/src", supplier);
    CHECK(own->root() == box.top() + "/linked");
    REQUIRE(listing_of(own->status()) == "A src/new");
    CHECK(own->status().front().staged);
    const auto other = open_repository(box.top() + "/other", supplier);
    CHECK(other->branch() == "other");
    CHECK(other->status().empty());
  }
}

TEST_CASE("GIT_DIR and GIT_WORK_TREE name a repository that lies apart from its files") {
  const Sandbox box;
  box.sh("file src/a A; record Add; mv .git ../store; file src/a B");
  const Variable git_dir("GIT_DIR", box.top() + "/store");
  const Variable work_tree("GIT_WORK_TREE", box.repo());
  const auto repository = open_repository(box.repo() + "/src");
  CHECK(repository->root() == box.repo());
  CHECK(listing_of(repository->status()) == "M src/a");
}

}  // namespace carry::test
