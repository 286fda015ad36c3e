#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "carry/workspace/config.hpp"
#include "support/sandbox.hpp"
#include "support/schema.hpp"

namespace carry::test {
namespace {

constexpr std::string_view whole_record =
    "git for-each-ref --format='%(refname)' refs/carry-record | xargs -r git log -p --format=";

TEST_CASE("an observed command keeps its input, output, folder and exit status") {
  const Sandbox box;
  box.write("src/keep", "");
  const auto done = box.carry(
      {"-C", "src", "observe", "--", "sh", "-c", "cat; ls; echo aside >&2; exit 3", "--help"}, "typed\n");
  CHECK(done.status == 3);
  CHECK(done.out == "typed\nkeep\n");
  CHECK(done.err == "aside\n");
  CHECK(box.sh("carry observe -- sh -c 'echo 1; echo 2 >&2; echo 3' 2>&1") == "1\n2\n3");
  CHECK(box.sh("carry observe -- head -c 3000000 /dev/zero | wc -c") == "3000000");
  CHECK(box.sh("carry observe -- yes 2>/dev/null | head -1") == "y");
  CHECK(box.carry({"observe", "--", "no-such-program"}).status == 127);
  CHECK(box.carry({"observe", "--"}).status == 2);
  CHECK(box.carry({"observe", "tests", "--", "true"}).status == 2);
}

TEST_CASE("an observed command has a terminal where carry has one") {
  const Sandbox box;
  box.write("../terminal.py",
            "import pty, sys\n"
            "pty.spawn(sys.argv[1:])\n");
  const std::string shown = box.sh(
      "python3 ../terminal.py carry observe -- sh -c 'test -t 0 -a -t 1 -a -t 2 && echo 7 passed in 1s' "
      "</dev/null");
  CHECK(contains(shown, "7 passed in 1s\r\n"));
  CHECK(contains(shown, "recorded that it passed (7 passed)"));
}

TEST_CASE("a signal reaches the command, and an interrupted run is not recorded") {
  const Sandbox box;
  CHECK(box.sh("mkfifo ../ready\n"
               "carry observe -- sh -c 'trap \"exit 9\" TERM; echo > ../ready; while :; do sleep 0.05; done' "
               "2>/dev/null &\n"
               "read -r < ../ready; kill $!; wait $! || echo $?") == "9");
  CHECK(box.carry({"observe", "--", "sh", "-c", "kill $$"}).status == 143);
  CHECK(box.sh(whole_record).empty());
}

TEST_CASE("neither output nor a credential is recorded") {
  const Sandbox box;
  box.write("draft.txt", "private words\n");
  CHECK(box.carry({"observe", "--", "env", "API_TOKEN=hunter2", "cat", "draft.txt"}).status == 0);
  const std::string recorded = box.sh(whole_record);
  CHECK(contains(recorded, "API_TOKEN=[credential]"));
  CHECK_FALSE(contains(recorded, "hunter2"));
  CHECK_FALSE(contains(recorded, "private words"));
  CHECK(json_faults("record", split_lines(recorded).back().substr(1)).empty());
}

TEST_CASE("a failing run refuses a save that says otherwise") {
  const Sandbox box;
  box.sh("file test.sh 'echo 1 failed, 4 passed in 0.1s; exit 1'; record 'Add tests'; file work.py 'X = 1'");
  box.write("HANDOFF.md", "All 5 tests passed.\n");
  CHECK(box.carry({"observe", "--", "sh", "test.sh"}).status == 1);
  const auto refused = box.carry({"save"});
  CHECK(refused.status == 1);
  CHECK(contains(refused.out, "`sh test.sh` failed (4 passed, 1 failed)"));
  box.write("HANDOFF.md", "Tests: 4 passed, 1 failed.\n");
  CHECK(box.carry({"save"}).status == 0);
}

struct Probed : Sandbox {
  Probed() {
    sh("file scripts/count.sh 'touch ../ran; cat level.txt'; file level.txt 7\n"
       "file .carry.yml 'probes:' '  level: {run: [sh, scripts/count.sh, level.txt], about: water level}'\n"
       "record 'Add a probe'");
  }
  bool runs(const std::string& folder = ".") const {
    const auto done = carry({"-C", folder, "observe", "level"});
    const bool ran = sh("rm ../ran 2>/dev/null && echo yes || true") == "yes";
    CHECK(done.status == (ran ? 0 : 1));
    CHECK(contains(done.out, "carry trust") != ran);
    return ran;
  }
};

TEST_CASE("no probe runs until it is trusted, and a change to it or its script ends that") {
  const Probed box;
  CHECK_FALSE(box.runs());
  const auto asked = box.carry({"trust"}, "yes\n");
  CHECK(asked.status == 1);
  CHECK(contains(asked.out, "sh scripts/count.sh"));
  CHECK(contains(asked.out, "still runs the rest of the repository's code"));
  CHECK(contains(asked.err, "--yes"));
  CHECK_FALSE(box.runs());

  CHECK(box.carry({"trust", "--yes"}).status == 0);
  CHECK(box.sh("git status --porcelain --ignored").empty());
  CHECK(json_faults("trust", box.sh("cat ~/.local/state/carry/trust/*")).empty());
  box.sh(
      "file level.txt 8; echo 'carry: HANDOFF.md' >> .carry.yml; git worktree add -q ../second; git clone -q "
      ". ../clone");
  CHECK(box.runs());
  CHECK(box.runs("../second"));
  CHECK_FALSE(box.runs("../clone"));

  box.sh("echo true >> scripts/count.sh");
  CHECK_FALSE(box.runs());
  CHECK(contains(box.carry({"trust", "--yes"}).out, "scripts/count.sh has changed"));
  box.sh("sed s/level.txt/README.md/ .carry.yml > new; mv new .carry.yml");
  CHECK_FALSE(box.runs());

  CHECK(box.carry({"trust", "--yes"}).status == 0);
  CHECK(box.carry({"trust", "--revoke"}).status == 0);
  CHECK_FALSE(box.runs());
  CHECK(contains(box.sh("XDG_STATE_HOME=$PWD/state carry trust --yes 2>&1 || true"),
                 "a commit could grant it"));
}

TEST_CASE("trust lists the scripts that a command names or implies, and hides no character") {
  const Sandbox box;
  box.sh(
      "file Makefile all:; file package.json '{}'; file tools/count.py ''; file db/open.sql ''; file ci/go "
      "''\n"
      "file data.csv a,b; printf 'SQLite format 3\\0\\0\\0\\1' > shop.db");
  box.write(".carry.yml", R"(probes:
  a: {run: [sh, -c, "make lint && cd ci && sh go"]}
  b: {run: [npm, test, "\e[8m", "\u202e"]}
  c: {run: [python3, -m, tools.count, data.csv]}
  d: {run: [sqlite3, shop.db, .read db/open.sql]}
)");
  const std::string shown = box.carry({"trust"}).out;
  for (const char* script : {"Makefile", "ci/go", "package.json", "tools/count.py", "db/open.sql"})
    CHECK_MESSAGE(contains(shown, fmt::format("script   {}\n", script)), shown);
  CHECK_FALSE(contains(shown, "script   data.csv"));
  CHECK_FALSE(contains(shown, "script   shop.db"));
  CHECK(contains(shown, "\\u{202e}") != contains(shown, "\\342\\200\\256"));
  CHECK_FALSE(contains(shown, "\x1b"));
}

TEST_CASE("on a terminal, trust asks and observe shows progress") {
  const Probed box;
  box.write("../terminal.py", "import pty, sys\npty.spawn(sys.argv[1:])\n");
  CHECK(contains(box.sh("echo n | python3 ../terminal.py carry trust"), "nothing was trusted"));
  CHECK(contains(box.sh("echo y | python3 ../terminal.py carry trust"), "Trusted 1 probe."));
  CHECK(
      contains(box.sh("python3 ../terminal.py carry observe level </dev/null"), "Observing level (1 of 1)"));
  CHECK(box.carry({"observe", "level"}).err.empty());
}

TEST_CASE("a probe that hangs, floods or fails is ended with its children, and the others still count") {
  const Sandbox box;
  box.write(".carry.yml", R"(probes:
  hangs:  {run: [sh, -c, 'sleep 600 & echo $! > ../child; wait'], timeout: 1s}
  floods: {run: [yes], about: noise}
  fails:  {run: [sh, -c, 'echo 5; echo no route >&2; exit 4'], about: depth}
  absent: {run: [no-such-program]}
  chatty: {run: [printf, '1\n2\n'], about: width}
  fine:   {run: [echo, 12], about: open orders}
)");
  box.carry({"trust", "--yes"});
  const auto done = box.carry({"observe"});
  CHECK(done.status == 1);
  for (const char* line :
       {"hangs: not observed: it ran past its timeout of 1s", "floods: not observed: it printed more",
        "fails: not observed: it failed (exit 4): no route", "absent: not observed: cannot start",
        "chatty: not observed: it printed more than a value", "fine: open orders: 12"})
    CHECK_MESSAGE(contains(done.out, line), done.out);
  CHECK(box.sh("kill -0 $(cat ../child) 2>/dev/null || echo gone") == "gone");
  CHECK(contains(box.carry({"observe", "fime"}).err, "did you mean `fine`?"));
}

TEST_CASE("only a JUnit report that the run wrote is read") {
  const Sandbox box;
  box.write(".carry.yml", "probes: {tests: {run: [sh, ../suite.sh], junit: out}}");
  box.write("out/old.xml", "<testsuite><testcase/></testsuite>");
  box.write("../suite.sh", "");
  box.carry({"trust", "--yes"});
  CHECK(contains(box.carry({"observe", "tests"}).out, "it wrote no report at out"));
  box.write(
      "../suite.sh",
      "echo '<testsuite><testcase/><testcase><failure/></testcase></testsuite>' | tee out/a.xml > out/b.xml");
  const auto done = box.carry({"observe", "tests"});
  CHECK(done.status == 0);
  CHECK(done.out == "tests: failed (2 passed, 2 failed)\n");
  box.write("HANDOFF.md", "Tests pass.\n");
  CHECK(box.carry({"check", "--fail-on", "stale"}).status == 1);
}

TEST_CASE("a bad probe is refused with its key and line") {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"a: {run: npm test}", "`probes.a.run` must be a list"},
      {"a: {run: []}", "`probes.a.run` must be a list"},
      {"a: {run: [x, [y]]}", "`probes.a.run` takes words"},
      {"a: {about: x}", "`probes.a` needs `run`"},
      {"a: [x]", "`probes.a` takes settings"},
      {"a: {run: [x], timout: 1s}", "did you mean `timeout`"},
      {"a: {run: [x], timeout: soon}", "`probes.a.timeout` must be a duration"},
      {"a: {run: [x], about: y, max_age: 0}", "`probes.a.max_age` must be a duration above 0"},
      {"a: {run: [x], max_age: 1h}", "no `about`"},
      {"a: {run: [x], junit: ../out.xml}", "`probes.a.junit` takes a path inside"},
      {"forge: {run: [x]}", "built in"},
      {"'a b': {run: [x]}", "cannot name"},
      {"ok: {run: [y]}", "`probes.ok` is given twice"}};
  for (const auto& [line, words] : faults) {
    const auto config = workspace::parse_config("probes:\n  ok: {run: [x]}\n  " + line);
    REQUIRE_FALSE(config.has_value());
    CHECK_MESSAGE(
        (config.error().message.starts_with(".carry.yml:3:") && contains(config.error().message, words)),
        config.error().message);
  }
  const std::string sound =
      "probes:\n  forge: {max_age: 10m}\n  a: {run: [echo, 1], about: b, timeout: 20 s}\n";
  CHECK(workspace::parse_config(sound)->forge_max_age == std::chrono::minutes(10));
  CHECK(yaml_faults("config", sound).empty());
}

}  // namespace
}  // namespace carry::test
