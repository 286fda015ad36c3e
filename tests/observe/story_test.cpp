#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// A shop with a test suite, a real SQLite database, and a stand-in for gh that prints the request's state.
constexpr std::string_view shop = R"sh(
  file src/rate.txt 3
  file run-tests.sh 'if [ "$(cat src/rate.txt)" = 3 ]; then echo "12 passed in 0.1s"; exit; fi' \
    'echo "2 failed, 10 passed in 0.1s"; exit 1'
  file query.py 'import sqlite3, sys' 'with sqlite3.connect("shop.db") as db:' \
    '    for row in db.execute(sys.argv[1]): print(*row)'
  file .gitignore shop.db
  file .carry.yml 'probes:' '  tests: {run: [sh, run-tests.sh]}' \
    '  orders: {run: [python3, query.py, "select count(*) from orders where open"], about: open orders}'
  record 'Open the shop'
  python3 query.py 'create table orders(open)'
  git remote add origin git@github.example.test:acme/shop.git
  file ../bin/gh '#!/bin/sh' 'cat >/dev/null' \
    'printf "{\"data\": {\"repository\": {\"n41\": {\"__typename\": \"PullRequest\", \"state\": \"%s\"}}}}" "$(cat "$SANDBOX/state")"'
  chmod +x ../bin/gh
  file ../state OPEN
  write_note <<'END'
# Handoff

- All tests pass.
- PR #41 is still open.
- There are 312 open orders. That is under 500, so we keep the single worker.
END
  save_note
)sh";

std::string add_orders(int count) {
  return fmt::format(
      "python3 query.py 'with recursive n(i) as (select 1 union all select i + 1 from n where i < {}) "
      "insert into orders select 1 from n'\n",
      count);
}

TEST_CASE("tests, a request and a live count all change, and the briefing corrects each") {
  const Sandbox box;
  const auto briefing = [&] { return box.sh("carry hook session-start --client claude <<<'{}'"); };
  const auto observe = [&] { return box.sh("PATH=$SANDBOX/bin:$PATH carry observe"); };
  const auto has_all = [](const std::string& text, std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts)
      CHECK_MESSAGE(contains(text, part), std::string(part), " in ", text);
  };
  const auto lines_with = [&](std::string_view verdict) {
    std::string lines;
    const auto report = nlohmann::json::parse(box.carry({"check", "--format", "json"}).out);
    for (const auto& claim : report.at("notes").at(0).at("claims")) {
      if (claim.at("verdict") == verdict && claim.at("by") == "observation" && claim.at("depends_on").empty())
        lines += claim.at("line").dump();
    }
    return lines;
  };
  box.sh(std::string(shop) + add_orders(312));
  has_all(briefing(), {"carry observe"});

  box.sh("carry trust --yes");
  has_all(observe(), {"tests: passed (12 passed)", "open orders: 312", "request 41 of acme/shop: open"});
  CHECK(lines_with("holds") == "345");

  box.sh("file src/rate.txt 4; record 'Raise the rate'; file ../state MERGED\n" + add_orders(328));
  CHECK(lines_with("stale").empty());
  has_all(briefing(), {"carry observe tests"});

  observe();
  CHECK(lines_with("stale") == "345");
  has_all(briefing(), {"10 passed, 2 failed", "merged", "640", "fallen"});
}

}  // namespace
}  // namespace carry::test
