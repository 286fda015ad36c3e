#pragma once

#include <optional>
#include <string>

#include "carry/app/restart/gate.hpp"

// Whether a loop goes on after a session. How the session exited and what it printed play no part.
namespace carry::restart {

/// So many sessions running may change nothing but the carry.
inline constexpr int most_idle_sessions = 3;

/// How things stand after a session.
struct Situation {
  int sessions = 0;  ///< Run so far, this one included.
  int max_sessions = 0;
  int idle_sessions = 0;  ///< The latest ones that changed nothing but the carry.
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

}  // namespace carry::restart
