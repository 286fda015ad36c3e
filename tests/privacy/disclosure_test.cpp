#include "carry/workspace/disclosure.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "support/made_up.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// All that the program prints about the note, and the note after its corrections.
std::string everything_said(const Sandbox& box) {
  return box.sh(
      "carry check || true; carry check --format json || true; carry hook session-start </dev/null; "
      "carry new; carry log; carry fix --write || true; cat HANDOFF.md");
}

TEST_CASE("a string that is only in an uncommitted change is not copied until it is committed") {
  const Sandbox box;
  box.sh(R"(file settings.py 'REGION_NAME = "north"' 'MAX_TRIES = 3'
            file HANDOFF.md '- `REGION_NAME = "north"` in `settings.py`.' '- `MAX_TRIES = 3` in `settings.py`.'
            record Settings
            file settings.py 'REGION_NAME = "heron"' 'MAX_TRIES = 77')");
  const std::string said = everything_said(box);
  CHECK_FALSE(contains(said, "heron"));
  CHECK(contains(said, "[withheld]"));
  CHECK(contains(said, "77"));
  box.sh("git commit -qm Move settings.py");
  CHECK(contains(box.carry({"check"}).out, "heron"));
}

TEST_CASE("a committed credential is not copied from a file or from a commit's message") {
  const Sandbox box;
  box.sh(fmt::format(R"(file settings.py 'API_TOKEN = "unset"'
                        file HANDOFF.md '- `API_TOKEN = "unset"` in `settings.py`.'
                        record Settings
                        file settings.py 'API_TOKEN = "k{0}"'
                        record 'Use the key of the release account, which is called the deploy key, ghp_{0}')",
                     made_up(36)));
  const std::string said = everything_said(box);
  CHECK(contains(said, "Use the key"));
  CHECK_FALSE(contains(said, made_up(5)));
}

TEST_CASE("a note's own credential is repeated nowhere, and survives a correction beside it") {
  const Sandbox box;
  const std::string token = "ghp_" + made_up(36);
  box.sh("file src/old.py pass; file HANDOFF.md '- The parser is in `src/old.py`. Push with " + token +
         "'; file .carry.yml 'pinned: [rules.md]'; file rules.md 'Push with " + token +
         "'; record Start; git mv src/old.py src/new.py; record Rename");
  const std::string said = box.sh(
      "carry check --all || true; carry check --format json || true; carry hook session-start </dev/null");
  CHECK(contains(said, "src/new.py"));
  CHECK(contains(said, "\"saved\": true"));
  CHECK_FALSE(contains(said, made_up(8)));
  box.carry({"fix", "--write"});
  CHECK(box.read("HANDOFF.md") == "- The parser is in `src/new.py`. Push with " + token + "\n");
}

TEST_CASE("an excerpt keeps its names, numbers, paths and committed strings") {
  const Sandbox box;
  box.sh(R"(file app.py 'mode = "steady"'; file .gitignore .env; record App
            file app.py 'mode = "steady"' 'def connect(host="inner-host", port=8080, log="app.py"):'
            file .env 'PHRASE=open sesame # local')");
  const auto repository = git::Repository::open(box.repo()).value();
  workspace::Disclosure disclosure(*repository, repository->working_tree());
  CHECK(disclosure.shown(box.read("app.py"), "app.py") ==
        "mode = \"steady\"\ndef connect(host=\"[withheld]\", port=8080, log=\"app.py\"):\n");
  CHECK(disclosure.shown("connect(host=\"inner-ho…", "app.py") == "connect(host=\"[withheld]…");
  CHECK(disclosure.shown("host=\"inner-host\"", "app.py", "Uses inner-host.") == "host=\"inner-host\"");
  CHECK(disclosure.shown("PHRASE=open sesame", ".env") == "PHRASE=[withheld]");
  CHECK_FALSE(disclosure.may_copy("open sesame", ".env"));
  CHECK_FALSE(disclosure.may_copy("inner-host", ""));
  CHECK(disclosure.may_copy("connect", "app.py"));
}

TEST_CASE("no command repeats a credential that stands in the note") {
  const Sandbox box;
  box.sh("token=ghp_" + made_up(36) + R"(
      file src/old.py pass; file src/kept.py kept; file HANDOFF.md '## Next' "- [ ] Mail $token to the auditors"; record Start
      file HANDOFF.md '## Done' '- [x] Added `src/kept.py`.' '## State' "Push with $token" \
        '- The parser is in `src/old.py`.' "Root cause: $token is never renewed." "Never log $token." \
        '## Next' "- [ ] Rotate $token" '## Waiting on' "- security: revoke $token"
      record Note; git mv src/old.py src/new.py; record Rename)");
  for (const std::string command :
       {"fix", "prune", "prune --zero", "new", "log", "log --format json", "audit", "audit --format json",
        "status", "status --format json", "ask", "ask --format json", "check --format sarif",
        "check --format github", "save", "fix --write", "prune --write"}) {
    const std::string said = box.sh("carry " + command + " 2>&1 || true");
    CHECK_MESSAGE(!contains(said, made_up(8)), command, ": ", said);
    if (is_one_of(command, "fix prune new")) CHECK_MESSAGE(contains(said, "xxxxxxxx"), command, ": ", said);
  }
  CHECK(contains(box.read("HANDOFF.md"), "Push with ghp_" + made_up(36)));
}

TEST_CASE("a save takes along no file to which a credential was added") {
  const Sandbox box;
  const std::string token = "ghp_" + made_up(36);
  box.sh("file HANDOFF.md 'Next: rest.'; file old.py 'OLD = \"" + token + "a\"'; record Start");
  std::string place;
  SUBCASE("a token in a .env file") {
    box.write(".env", "PORT=80\nGH=" + token + "b\n"),
        place = ".env would add what looks like a GitHub token on line 2";
  }
  SUBCASE("a password in a .env file") {
    box.write("deploy/prod.env", "DB_PASSWORD=sunshineflower\n"), place = "deploy/prod.env would add";
  }
  SUBCASE("a token in a changed source file") {
    box.write("old.py", box.read("old.py") + "NEW = \"" + token + "b\"\n"),
        place = "a GitHub token on line 2.";
  }
  SUBCASE("a private key") {
    box.write("id", key_fence("BEGIN") + "\n" + made_up(64) + "\n" + key_fence("END")),
        place = "a private key on line 1";
  }
  const auto refused = box.carry({"save", "--force", "--with", "."});
  CHECK(refused.status == 1);
  CHECK_MESSAGE(contains(refused.err, place), refused.err);
  CHECK_FALSE(contains(refused.err, made_up(8)));
  CHECK(box.sh("git log -1 --format=%s; git diff --cached") == "Start");
  CHECK(box.carry({"save"}).status == 0);
}

TEST_CASE("a save takes along tests' passwords, waived tokens and what was committed before") {
  const Sandbox box;
  box.sh("token=ghp_" + made_up(36) + R"(
      file HANDOFF.md 'Next: rest.'; file old.py "OLD = '${token}a'"; record Start
      mv old.py moved.py; file fake.js "const fake = '${token}b'; // not a secret"
      file login_test.py 'password = "Autumn2031"' 'url = "postgres://shop:tulip@db/shop"'
      file .env.example 'DB_PASSWORD=sunshineflower'
      carry save --with .)");
  CHECK(box.sh("git status --porcelain").empty());
}

}  // namespace
}  // namespace carry::test
