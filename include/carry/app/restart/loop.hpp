#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carry/app/restart/decision.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::restart {

struct LoopOptions {
  workspace::Place place;
  std::optional<std::string> note;  ///< As typed; by default the carry is looked for at every step.
  std::vector<std::string> command;
  int max_sessions = 0;
  std::optional<std::chrono::milliseconds> max_time;
  std::optional<std::chrono::milliseconds> session_timeout;
  int retries = 0;                         ///< In a row, of a session that fails and leaves no carry.
  std::chrono::milliseconds retry_wait{};  ///< Before the first of them.
  std::optional<std::string> until;        ///< The probe that must pass for `status: done` to end the loop.
  bool observes = false;                   ///< Before each session.
  std::chrono::milliseconds settle{};      ///< Between a request to restart and acting on it.
  std::chrono::milliseconds grace{};       ///< Between SIGTERM and SIGKILL.
  std::chrono::milliseconds git_wait{};    ///< For the session's git processes, a rebase, or a lock of git's.
  /// Tells the user something, and never while a session has the terminal. Further lines are git's own.
  std::function<void(const std::string&)> say;
};

/// Runs sessions until `decide` stops it. Fails if it cannot go on at all: the command cannot be started,
/// another loop has the carry, or the configuration is bad.
Result<Stop> run_loop(const LoopOptions& options);

/// Asks the carry's loop to stop after its running session. Returns its process id; nothing if none runs.
Result<std::optional<int>> request_stop(const workspace::Place& place,
                                        const std::optional<std::string>& note);

}  // namespace carry::restart
