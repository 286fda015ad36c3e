#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/report/chart.hpp"
#include "carry/upkeep/prune.hpp"
#include "carry/upkeep/size.hpp"
#include "carry/upkeep/warning.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

TEST_CASE("sizes, tokens and charts") {
  CHECK(upkeep::size_text(1023) == "1023 B");
  CHECK(upkeep::size_text(4096) == "4 KB");
  CHECK(upkeep::size_text(1434) == "1.4 KB");
  CHECK(upkeep::size_text(124928) == "122 KB");
  CHECK(upkeep::size_text(size_t{1200} << 10U) == "1.2 MB");
  CHECK(upkeep::estimated_tokens("12345678") == 2);
  CHECK(upkeep::estimated_tokens("交接说明") == 4);
  CHECK(report::sparkline({}) == "");
  CHECK(report::sparkline({0, 0}) == "▁▁");
  CHECK(report::sparkline({0, 1, 50, 100}) == "▁▂▅█");
  CHECK(report::sparkline({0, 0, 4, 10}, 2) == "▁█");
  CHECK(report::progress_bar(250, 1000) == "[#####---------------] 250/1000");
}

TEST_CASE("a finished check gives the briefing its warnings, worst first, and what prune would remove") {
  const Sandbox sandbox;
  sandbox.sh(R"(file HANDOFF.md '# Carry' '- Never push to main.' '- Root cause: the pool leaks.' '- [x] Rest'
                record "Save")");
  const auto workspace = workspace::open_workspace({.folder = sandbox.repo()}).value();
  const auto report = check::check_notes(workspace).value();
  const auto warnings = upkeep::boot_warnings(workspace, report);
  REQUIRE(warnings.size() == 2);
  CHECK(warnings[0].rule == "unbacked");
  CHECK(warnings[1].rule == "misplaced-rule");
  CHECK(upkeep::prune_summary(workspace, report.notes.at(0)) == "1 settled item (11 B)");
}

TEST_CASE("reading commands change no file, and a note's control codes reach no terminal") {
  const Sandbox sandbox;
  sandbox.sh(R"(file HANDOFF.md '# Carry' $'- Root cause: the \e[31mpool leaks.' $'- [x] Rest \e]0;title\a'
                record $'Save \e[2J')");
  const auto state = [&] { return sandbox.sh("find . -type f -exec cksum {} + | sort"); };
  const std::string before = state();
  for (const char* command : {"audit", "prune", "fix", "new", "log"}) {
    const auto done = sandbox.carry({command});
    CHECK(done.status <= 1);
    CHECK(done.err == "");
    CHECK_FALSE(contains(done.out, "\x1b"));
  }
  CHECK(state() == before);
}

}  // namespace
}  // namespace carry::test
