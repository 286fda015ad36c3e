#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "carry/app/restart/gate.hpp"

// Whether a loop goes on after a session. What the session printed plays no part, and how it exited only
// decides whether one that left no carry is tried again.
namespace carry::restart {

/// So many sessions running may change nothing but the carry, or time out and leave none.
inline constexpr int most_idle_sessions = 3;

/// How things stand after a session.
struct Situation {
  int sessions = 0;  ///< Started so far, this one included.
  int max_sessions = 0;
  int idle_sessions = 0;  ///< The latest ones that changed nothing but the carry.
  int max_retries = 0;
  int retried = 0;                 ///< Sessions that were tried again, and so do not count towards the limit.
  int sessions_without_carry = 0;  ///< The latest ones, this one included.
  bool has_failed = false;         ///< It exited with a status other than 0, or timed out.
  bool has_timed_out = false;
  bool has_work_left = false;  ///< Although the carry says that all is done.
  bool is_out_of_time = false;
  bool stop_requested = false;
  std::optional<int> signal;
  std::optional<std::string> failure;  ///< The carry could not be committed, or a process not be ended.
  Gate gate;
};

struct Stop {
  int status = 0;  ///< The loop's exit status.
  std::string why;
};

Stop stop_by_signal(int signal);

/// Nothing to start another session.
std::optional<Stop> decide(const Situation& situation);

/// How long to wait before that session, if it is a retry: `first`, doubled for each earlier one in a row.
std::optional<std::chrono::milliseconds> wait_before_retry(const Situation& situation,
                                                           std::chrono::milliseconds first);

}  // namespace carry::restart
