#include <csignal>

#include "restart/job.hpp"
#include "restart/shop.hpp"

namespace carry::test {
namespace {

// A mock agent's lines that keep both forms of its briefing: the loop's file, and the start hook's output.
constexpr std::string_view keep_briefings = R"(
    cp "$CARRY_BRIEF" "$SANDBOX/brief-$CARRY_SESSION"
    carry hook session-start </dev/null >"$SANDBOX/hook-$CARRY_SESSION"
)";

TEST_CASE_FIXTURE(Shop, "a session that hangs is ended with its children, and its note is recovered") {
  std::string hang;
  SUBCASE("in silence") {
    hang = "idle";
  }
  SUBCASE("talking, and deaf to SIGTERM") {
    hang = "trap '' TERM; while [ -d \"$SANDBOX\" ]; do echo thinking; sleep 0.05; done";
  }
  const auto done = loop(R"(
    if [ $CARRY_SESSION = 2 ]; then log_survivors; grep -qi recovered "$CARRY_BRIEF" && log told; note done; exit; fi
    note; idle & echo $! $$ | tr ' ' '\n' >"$SANDBOX/pids"; )" +
                             hang,
                         {"--session-timeout", "2s"});
  CHECK_EXIT(done, 0);
  CHECK(logged() == "told");
  CHECK_HAS(done.err, "(timed out): HANDOFF.md was saved in");
  CHECK_HAS(sh("git log"), "Carry-Recovered: timed out");
}

TEST_CASE_FIXTURE(Shop, "sessions that only hang stop the loop") {
  commit_note();
  const auto done = loop("idle", {"--session-timeout", "100ms"});
  CHECK_EXIT(done, 1);
  CHECK_HAS(done.err, "session 3 timed out (--session-timeout) and left no new carry");
  CHECK_EXIT(loop("idle", {"--session-timeout", "100ms", "--max-sessions", "1"}), 1);
  CHECK_EXIT(loop("idle", {"--session-timeout", "0"}), 2);
}

TEST_CASE_FIXTURE(Shop, "a session that fails with no carry is tried again, and uses up no session") {
  commit_note();
  const std::vector<std::string> options{"--retries", "2", "--retry-wait", "10ms", "--max-sessions", "2"};
  const auto done = loop("log $CARRY_SESSION; [ $((CARRY_SESSION % 3)) = 0 ] || exit 1; work; note", options);
  CHECK_EXIT(done, 0);
  CHECK(logged() == "1; 2; 3; 4; 5; 6");
  CHECK_HAS(done.err, "retry 2 of 2 in 20 milliseconds");
  CHECK_HAS(done.err, "session 4 (2 of 2, not counting retries) starts");
  CHECK_HAS(loop("exit 1", options).err, "loop stopped: session 3 left no new carry");
  CHECK_HAS(loop("exit 0", options).err, "loop stopped: session 1 left no new carry");
}

TEST_CASE_FIXTURE(Shop, "the wait before a retry ends when the loop is told to stop") {
  commit_note();
  Job job(*this, loop_line("exit 1", {"--retries", "1", "--retry-wait", "1h"}), Job::On::pipe);
  job.await_output("retry 1 of 1 in");
  SUBCASE("by a signal") {
    job.signal(SIGTERM);
    CHECK(job.finish() == 143);
  }
  SUBCASE("by --stop") {
    CHECK_HAS(sh("carry status"), "session 1");
    sh("carry loop --stop");
    CHECK(job.finish() == 1);
  }
}

TEST_CASE_FIXTURE(Shop, "status: done is not believed beside an open step or an untrue claim") {
  std::string line;
  std::string told;
  SUBCASE("a step") {
    line = "- [ ] Mail the summary";
    told = "HANDOFF.md:7 is still open: Mail the summary";
  }
  SUBCASE("a claim") {
    line = "See `README.md:900`.";
    told = "HANDOFF.md:7 is untrue: ";
  }
  const std::string agent =
      fmt::format(R"({} work; note done; [ $CARRY_SESSION = 2 ] || printf '\n%s\n' '{}' >>HANDOFF.md)",
                  keep_briefings, line);
  const auto cut_short = loop(agent, {"--max-sessions", "1"});
  CHECK_EXIT(cut_short, 1);
  CHECK_HAS(cut_short.err, told);
  commit_note();
  CHECK_EXIT(loop(agent), 0);
  CHECK_HAS(read("../brief-2"), told);
  CHECK_HAS(read("../hook-2"), told);
  CHECK_LACKS(read("../brief-2"), "full start");
}

class ProbingShop : public Shop {
 public:
  ProbingShop() {
    sh(R"(file .carry.yml 'probes:' '  tests: {run: [sh, -c, "test -e fixed.txt || { echo no totals; exit 1; }"]}' \
            '  orders: {run: [sh, -c, "echo observed >>$SANDBOX/log; echo 3"], about: open orders}'
          record Probes)");
  }
};

TEST_CASE_FIXTURE(ProbingShop, "--until believes status: done only once its probe passes") {
  CHECK_HAS(loop("log ran", {"--until", "tests"}).err, "carry trust");
  sh("carry trust --yes");
  CHECK_EXIT(loop("log ran", {"--until", "test"}), 2);
  CHECK_HAS(loop("log ran", {"--until", "orders"}).err, "neither passes nor fails");
  const auto done =
      loop(fmt::format("{} log $CARRY_SESSION; [ $CARRY_SESSION = 1 ] || echo 1 >fixed.txt; note done",
                       keep_briefings),
           {"--until", "tests"});
  CHECK_EXIT(done, 0);
  CHECK(logged() == "1; 2");
  CHECK_HAS(read("../brief-2"), "the probe `tests` failed");
  CHECK_HAS(read("../hook-2"), "no totals");
}

TEST_CASE_FIXTURE(ProbingShop, "a session cannot pass --until by changing the probe") {
  sh("carry trust --yes");
  const auto done = loop("echo 'probes: {tests: {run: [\"true\"]}}' >.carry.yml; note done",
                         {"--until", "tests", "--max-sessions", "1"});
  CHECK_EXIT(done, 1);
  CHECK_HAS(done.err, "could not be observed");
}

TEST_CASE_FIXTURE(ProbingShop, "--observe looks before each session, and only at what is trusted") {
  const std::string agent = "log $CARRY_SESSION; work; note";
  CHECK_HAS(loop(agent, {"--observe", "--max-sessions", "1"}).err, "carry trust");
  sh("carry trust --yes");
  commit_note();
  CHECK_EXIT(loop(agent, {"--observe", "--max-sessions", "2"}), 0);
  CHECK(logged() == "1; observed; 1; observed; 2");
}

TEST_CASE_FIXTURE(Shop, "status: done is not believed of sessions that only deleted the open steps") {
  sh("file HANDOFF.md '- [ ] Rotate the key'; record Note");
  const std::string told = "a step was deleted with no work done; do it, or say why not: Rotate the key";
  SUBCASE("however often they say it") {
    const auto done = loop(std::string(keep_briefings) + "note done");
    CHECK_EXIT(done, 1);
    CHECK_HAS(read("../brief-3"), told);
  }
  SUBCASE("nor if an earlier one deleted them") {
    const auto done =
        loop("if [ $CARRY_SESSION = 1 ]; then note; else note done; fi", {"--max-sessions", "2"});
    CHECK_EXIT(done, 1);
    CHECK_HAS(done.err, told);
  }
  SUBCASE("until one says why") {
    CHECK_EXIT(loop(R"(log $CARRY_SESSION; note done
                       [ $CARRY_SESSION = 1 ] || echo 'No need to rotate the key: it has expired.' >>HANDOFF.md)"),
               0);
    CHECK(logged() == "1; 2");
  }
  SUBCASE("but it is of one that did work") {
    CHECK_EXIT(loop("log $CARRY_SESSION; work; note done"), 0);
    CHECK(logged() == "1");
  }
}

TEST_CASE_FIXTURE(
    Shop, "a private note that no rule ignores is not work left uncommitted, and {brief} warns of it") {
  sh("echo HANDOFF.md >.git/info/exclude; file HANDOFF.md 'Next: rest.'; carry save; : >.git/info/exclude");
  CHECK_LACKS(sh("carry save"), "left uncommitted");
  const auto done = loop("note done");
  CHECK_LACKS(done.err, "left uncommitted");
  CHECK_HAS(done.err, "HANDOFF.md is private, but other users can read {brief}");
}

}  // namespace
}  // namespace carry::test
