#include <doctest/doctest.h>
#include <fmt/format.h>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"

namespace carry::test::decision_test {
namespace {

constexpr std::string_view audited_site = R"sh(
  audit() { { echo page,result; seq "$1" | sed 's/$/,fail/'; seq $((17 - $1)) | sed 's/$/,pass/'; } >audit.csv; }
  audit 3
  file HANDOFF.md '- 3 of 17 pages in `audit.csv` failed (6–41%).' '- The lower bound is under 10%, so we ship.'
  record Audit
)sh";

TEST_CASE("fix recounts under a decision that stands, and leaves its limit alone") {
  const Sandbox sandbox;
  sandbox.sh(std::string(audited_site) + "audit 4; record 'Audit again'");
  CHECK(contains(sandbox.carry({"check"}).out,
                 "this decision still stands: the lower bound for 4 of 17 is 9.6%"));
  CHECK(sandbox.carry({"fix", "--write"}).status == 0);
  CHECK(sandbox.read("HANDOFF.md") ==
        "- 4 of 17 pages in `audit.csv` failed (9.6–47%).\n- The lower bound is under 10%, so we ship.\n");

  // The new lower bound rounds to the limit, which must not make the limit follow it.
  sandbox.sh(
      "record Recount; sed 's/^[12],pass/x,fail/' audit.csv >new; mv new audit.csv; record 'Audit once "
      "more'");
  CHECK(
      contains(sandbox.carry({"check"}).out, "this decision has fallen: the lower bound for 6 of 17 is 17%"));
  CHECK(sandbox.carry({"fix", "--write"}).status == 1);
  CHECK(contains(sandbox.read("HANDOFF.md"), "under 10%, so we ship"));
}

TEST_CASE("a decision follows a probe's reading") {
  const Sandbox sandbox;
  sandbox.sh(R"sh(
    file .carry.yml 'probes:' '  orders: {run: [cat, ../orders], about: open orders}'
    file HANDOFF.md '- There are 312 open orders.' '- That is under 500, so one packer is enough.' \
      '- 12 overdue open orders need a call.'
    record Start)sh");
  const auto report_at = [&](std::string_view orders) {
    sandbox.sh(fmt::format("echo {} >../orders", orders));
    REQUIRE(sandbox.carry({"observe", "orders"}).status == 0);
    return sandbox.carry({"check"}).out;
  };
  CHECK(contains(sandbox.carry({"check", "--all"}).out, "no reading of open orders has been taken"));
  REQUIRE(sandbox.carry({"trust", "--yes"}).status == 0);
  CHECK(contains(report_at("312"), "Nothing was found untrue"));
  CHECK(contains(report_at("480"), "this decision still stands: 480 is under 500"));
  const std::string fallen = report_at("640");
  CHECK(contains(fallen, "reads 640 for open orders, not 312"));
  CHECK(contains(fallen, "this decision has fallen: 640 is not under 500"));
  CHECK_FALSE(contains(fallen, "overdue"));
}

}  // namespace
}  // namespace carry::test::decision_test
