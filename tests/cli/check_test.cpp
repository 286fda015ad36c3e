#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::cli::check_test {
namespace {

// HANDOFF.md names a file that the last commit deleted.
struct StaleNote : test::Sandbox {
  StaleNote() {
    sh(R"(file src/old.py 'A = 1'; file src/kept.py 'B = 1'; record Add
          write_note <<<'- See `src/old.py` and `src/kept.py`.'; save_note; git rm -q src/old.py; record Drop)");
  }

  void check_refused(std::vector<std::string> arguments, std::string_view cause) const {
    const auto done = carry(std::move(arguments));
    INFO(done.err);
    CHECK(done.status == 2);
    CHECK(done.out == "");
    CHECK(done.err.starts_with("carry: "));
    CHECK(split_lines(done.err).size() == 1);
    CHECK(contains(done.err, cause));
  }
};

TEST_CASE_FIXTURE(StaleNote, "the exit status follows --fail-on") {
  CHECK(carry({"check"}).status == 1);
  CHECK(carry({"check", "--fail-on", "stale"}).status == 1);
  CHECK(carry({"check", "--fail-on=never"}).status == 0);
  write("HANDOFF.md", "PR #41 is open.\n");
  CHECK(carry({"check"}).status == 0);
  CHECK(carry({"check", "--fail-on", "unknown"}).status == 1);
}

TEST_CASE_FIXTURE(StaleNote, "each format reports the claim") {
  CHECK(contains(carry({"check"}).out, "\nHANDOFF.md:1:8: stale [path] "));
  CHECK_FALSE(contains(carry({"check"}).out, "holds [path]"));
  CHECK(contains(carry({"check", "--all"}).out, "holds [path]"));
  CHECK(carry({"check", "--format", "github"}).out.starts_with("::error file=HANDOFF.md,line=1,"));
  CHECK(test::json_faults("check", carry({"check", "--format", "json"}).out) == "");
}

TEST_CASE_FIXTURE(StaleNote, "-C and the role are taken before and after the command") {
  sh("file roles/api/CARRY.md 'See `src/kept.py`.'");
  for (const std::string line : {"carry -C repo --role api check", "carry check --role=api -C repo",
                                 "CARRY_ROLE=api carry -C repo/src -C .. check"}) {
    CHECK(sh("cd ..; " + line).starts_with("roles/api/CARRY.md: written"));
  }
}

TEST_CASE_FIXTURE(StaleNote, "a note is named by any path, by its folder, or given as a draft") {
  sh("file docs/TODO.md 'See `src/kept.py`.'; file ./--all 'See `src/kept.py`.'");
  CHECK(carry({"-C", "src", "check", "../HANDOFF.md", repo() + "/HANDOFF.md"})
            .out.starts_with("../HANDOFF.md: "));
  CHECK(carry({"check", "docs"}).out.starts_with("docs/TODO.md: "));
  CHECK(carry({"check", "--", "--all"}).out.starts_with("--all: "));
  CHECK(carry({"check", "-"}, "See `src/kept.py`.\n").status == 0);
  CHECK(carry({"check", "-"}, read("HANDOFF.md")).status == 1);
}

TEST_CASE_FIXTURE(StaleNote, "--at checks a commit, also in a bare repository") {
  sh("git clone -q --bare . ../bare.git");
  CHECK(carry({"check", "--at", "HEAD~1"}).status == 0);
  CHECK(carry({"-C", "../bare.git", "check", "--at", "HEAD"}).status == 1);
  check_refused({"-C", "../bare.git", "check"}, "no working tree");
}

TEST_CASE_FIXTURE(StaleNote, "what cannot run gives one clear line and 2") {
  check_refused({}, "no command given");
  check_refused({"chekc"}, "did you mean `check`?");
  check_refused({"check", "--formt", "json"}, "did you mean `--format`?");
  check_refused({"check", "--format", "xml"}, "one of text, json, github, sarif, not 'xml'");
  check_refused({"check", "--at"}, "--at needs a value");
  check_refused({"check", "--at", "nowhere"}, "'nowhere' names no commit");
  check_refused({"check", "absent.md"}, "absent.md does not exist");
  check_refused({"check", "../elsewhere.md"}, "outside the repository");
  check_refused({"check", "-C", "absent"}, "no such folder");
  check_refused({"check", "-C", "../home"}, "repository");
  check_refused({"check", "--all=3"}, "--all takes no value");
  check_refused({"save", "a.md", "b.md"}, "unexpected argument 'b.md'");
  check_refused({"loop", "agent", "-p"}, "put -- before CMD");
  sh("head -c 9000000 /dev/zero | tr '\\0' a >big.md; ln -s loop.md loop.md");
  check_refused({"check", "big.md"}, "limit of 8 MB");
  check_refused({"check", "loop.md"}, "cannot read loop.md");
  sh("rm HANDOFF.md");
  check_refused({"check"}, "note");
  write(".carry.yml", "cary: a.md\n");
  check_refused({"check"}, ".carry.yml:1: unknown key");
}

TEST_CASE_FIXTURE(StaleNote, "a hook exits 0 even when it is called wrongly") {
  for (const auto& done :
       {carry({"hook"}), carry({"hook", "nonsense"}), carry({"-C", "absent", "hook", "--odd"})}) {
    CHECK(done.status == 0);
    CHECK(done.out + done.err != "");
  }
}

TEST_CASE_FIXTURE(StaleNote, "output that cannot be written is an error") {
  CHECK(contains(sh("carry check --fail-on never 2>&1 >&- || echo \"exit $?\""),
                 "cannot write to standard output"));
  CHECK(sh("carry --version 2>/dev/null >&- || echo \"exit $?\"") == "exit 2");
}

TEST_CASE_FIXTURE(StaleNote, "colour is for terminals, and NO_COLOR outranks a request for it") {
  CHECK_FALSE(contains(carry({"check"}).out, "\x1b"));
  CHECK(contains(sh("CLICOLOR_FORCE=1 carry check || true"), "\x1b[1;31mstale\x1b[0m"));
  CHECK_FALSE(contains(sh("NO_COLOR=1 CLICOLOR_FORCE=1 carry check || true"), "\x1b"));
}

TEST_CASE("the demo shows a merged pull request, a finished step, a rename and a new interval") {
  const test::Sandbox sandbox;
  const std::string shown =
      sandbox.sh(fmt::format("'{}' \"$(command -v carry)\"", test::project_path("fixtures/demo")));
  const std::string report = shown.substr(shown.find("$ carry check"));
  INFO(report);
  for (const char* part : {"stale [review]", "[pending]", "1 of 2 next steps looks done", "src/spider.py",
                           "stale [count]", "stale [derived]", "9.6–47%"}) {
    CHECK_MESSAGE(contains(report, part), std::string(part));
  }
}

}  // namespace
}  // namespace carry::cli::check_test
