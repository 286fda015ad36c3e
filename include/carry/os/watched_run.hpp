#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/os/session.hpp"
#include "carry/os/terminal.hpp"

// Two ways to run a program while reading its output as it comes. Neither keeps the output.
namespace carry::os {

/// The statuses by which a shell says that it could not start a program, or that signal n ended it.
inline constexpr int status_not_runnable = 126;
inline constexpr int status_not_found = 127;
inline constexpr int signal_status_base = 128;

using Listener = std::function<void(Stream stream, std::string_view bytes)>;

struct Relayed {
  Exit exit;
  bool was_interrupted = false;  ///< By a signal, or because its output's reader went away.
};

/// Runs a program as if it had been typed: it has this process's input and job, its output is passed on,
/// it sees a terminal where there is one, and it gets the signals sent to this process. One that cannot be
/// started says so and exits with 127 or 126, as in a shell.
Result<Relayed> run_relayed(const std::vector<std::string>& arguments, const std::string& folder,
                            const Listener& listen);

/// Ends this process by the signal, so that a shell sees what it would have seen of the program.
void die_by_signal(int number);

struct BoundedRun {
  std::vector<std::string> arguments;
  std::string folder;
  std::chrono::milliseconds timeout{};
  size_t most_output = 0;  ///< Bytes, of both streams together.
  Listener listen;
  std::function<void()> on_wait;  ///< Optional; called many times a second.
};

/// Runs a program without input, and afterwards ends all that it started. Fails if it cannot be started,
/// passes a limit, or a SignalTrap catches a signal.
Result<Exit> run_bounded(const BoundedRun& plan);

}  // namespace carry::os
