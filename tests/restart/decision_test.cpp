#include "carry/app/restart/decision.hpp"

#include <doctest/doctest.h>

#include <csignal>

#include "carry/base/duration.hpp"

namespace carry::restart {
namespace {

/// The exit status, or -1 for another session.
int status_after(const Situation& situation) {
  return decide(situation).value_or(Stop{-1}).status;
}

TEST_CASE("the decision after a session") {
  Situation situation{.sessions = 4, .max_sessions = 10, .idle_sessions = 2, .gate = {.is_open = true}};
  REQUIRE(status_after(situation) == -1);
  int expected = 0;
  SUBCASE("at the cap") {
    situation.sessions = 10;
  }
  SUBCASE("out of time") {
    situation.is_out_of_time = true;
  }
  SUBCASE("asked to stop") {
    situation.stop_requested = true;
  }
  SUBCASE("done") {
    situation.gate.status = read::Status::done;
  }
  SUBCASE("done, though the last sessions only wrote the carry") {
    situation.gate.status = read::Status::done;
    situation.idle_sessions = 3;
  }
  SUBCASE("idle") {
    situation.idle_sessions = 3;
    expected = 1;
  }
  CHECK(status_after(situation) == expected);

  // Whatever else holds, trouble is reported, and a signal before that.
  Situation shut = situation;
  shut.gate.is_open = false;
  CHECK(status_after(shut) == 1);
  Situation blocked = situation;
  blocked.gate.status = read::Status::blocked;
  CHECK(status_after(blocked) == 1);
  situation.failure = "the commit failed";
  CHECK(status_after(situation) == 1);
  situation.signal = SIGTERM;
  CHECK(status_after(situation) == 143);
}

TEST_CASE("durations") {
  const auto milliseconds = [](std::string_view text) {
    return parse_duration(text).value_or(std::chrono::milliseconds(-1)).count();
  };
  CHECK(milliseconds("0") == 0);
  CHECK(milliseconds("2") == 2000);
  CHECK(milliseconds("250ms") == 250);
  CHECK(milliseconds("0.5s") == 500);
  CHECK(milliseconds("1h30m") == 5'400'000);
  CHECK(milliseconds("2d") == 172'800'000);
  for (const std::string_view bad :
       {"", "s", "-1s", "1h30", "1.2.3s", ".", "2 s", "3 weeks", "1e9s", "99999d"}) {
    CHECK_MESSAGE(milliseconds(bad) == -1, std::string(bad));
  }
}

TEST_CASE("the wait before a retry doubles, and stops growing before it can overflow") {
  using std::chrono::minutes;
  Situation situation{.max_sessions = 1, .max_retries = 1000, .has_failed = true};
  const auto wait_after = [&](int failures) {
    situation.sessions = situation.sessions_without_carry = failures;
    return wait_before_retry(situation, minutes(1));
  };
  CHECK((wait_after(1) == minutes(1)));
  CHECK((wait_after(4) == minutes(8)));
  CHECK((wait_after(1000) == minutes(1024)));
  CHECK(status_after(situation) == -1);
  CHECK_FALSE(wait_after(1001));
  CHECK(status_after(situation) == 1);
}

}  // namespace
}  // namespace carry::restart
