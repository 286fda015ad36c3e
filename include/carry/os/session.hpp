#pragma once

#include <array>
#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::os {

struct SessionPlan {
  std::vector<std::string> arguments;
  std::string folder;
  std::map<std::string, std::string> environment;  ///< Added to the inherited one.
  std::chrono::milliseconds grace{};               ///< Between SIGTERM and SIGKILL.
  /// Files that stay locked until the last of its processes is gone, even if the caller dies first.
  std::vector<std::string> locks;
  /// Descriptors for its standard input, output and error, in place of this process's.
  std::optional<std::array<int, 3>> streams;
};

/// How a program ended.
struct Exit {
  int number = 0;  ///< Its status, or the signal.
  bool by_signal = false;

  bool is_clean() const { return number == 0; }
  /// "exit 3", "SIGSEGV".
  std::string text() const;
};

/// A program that runs on this process's standard streams and in its job, with all that it starts.
/// If this process dies, even by SIGKILL, the session is ended as by `end`.
class Session {
 public:
  /// Fails if the program cannot be started.
  static Result<std::unique_ptr<Session>> start(const SessionPlan& plan);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Waits that long, or until the program exits or a signal is caught. If the program has suspended
  /// itself, the whole job is suspended with it, so that the shell gets the terminal back.
  void wait(std::chrono::milliseconds time);
  /// Nothing while the program itself runs.
  std::optional<Exit> exit() const;
  /// The names of its living processes.
  std::vector<std::string> process_names();

  /// Sends SIGTERM to the program and its descendants, SIGKILL to those that outlast the grace (or a second
  /// Ctrl-C), and restores the terminal. Fails if it cannot be sure that all are gone.
  Result<> end();

 private:
  struct State;
  explicit Session(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Whether the file is where this process's standard output or error goes.
bool is_own_output(const std::string& path);

}  // namespace carry::os
