#include <doctest/doctest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "carry/os/file.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

struct stat status_of(const std::string& path) {
  struct stat status {};
  REQUIRE(::stat(path.c_str(), &status) == 0);
  return status;
}

TEST_CASE("an edit keeps the mode and the owner, and a copy is for its owner alone") {
  const Sandbox box;
  const std::string note = box.repo() + "/note.md";
  box.sh("file note.md Old; chmod 640 note.md; [ $(id -u) != 0 ] || chown 1234:4321 note.md");
  const struct stat before = status_of(note);
  REQUIRE(os::write_file(note, "New\n"));
  const struct stat after = status_of(note);
  CHECK(after.st_mode == before.st_mode);
  CHECK(after.st_uid == before.st_uid);
  CHECK(after.st_gid == before.st_gid);
  REQUIRE(os::write_copy(box.repo() + "/README.md", "Copy\n"));
  CHECK((status_of(box.repo() + "/README.md").st_mode & 0777U) == 0600U);
  CHECK(box.sh("ls -A; cat note.md") == ".git\nREADME.md\nnote.md\nNew");
}

TEST_CASE("a write that is killed leaves the note whole, and nothing for git or another user") {
  const Sandbox box;
  box.sh(R"(file .gitignore HANDOFF.md; file src/old.py pass; record Start
            { echo 'The parser is in `src/old.py`.'; seq 5000; } >HANDOFF.md; carry save
            git mv src/old.py src/new.py; record Rename)");
  const std::string text = box.read("HANDOFF.md");
  box.sh("(ulimit -c 0; ulimit -f 2; exec carry fix --write) >/dev/null 2>&1 && exit 1; true");
  CHECK(box.read("HANDOFF.md") == text);
  CHECK(box.sh("find .carry-* -prune -perm 700 | wc -l") == "1");
  CHECK(box.sh("git status --porcelain; git add --all --force --dry-run") == "add 'HANDOFF.md'");
}

}  // namespace
}  // namespace carry::test
