#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "carry/os/lock.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::restart {

/// The stems of the files that belong to a loop. It has one for its carry, once that is known, and unless
/// the carry was named, one for its role, which covers a carry that is yet to be written.
std::vector<std::string> loop_stems(const workspace::Workspace& workspace,
                                    const std::optional<std::string>& carry, bool is_named);

/// Keeps a second loop away from a carry, and holds the running loop's files.
class LoopLock {
 public:
  LoopLock() = default;
  LoopLock(const LoopLock&) = delete;
  LoopLock& operator=(const LoopLock&) = delete;
  ~LoopLock();

  /// Takes those not yet held. Fails if another loop has one.
  Result<> take(const std::vector<std::string>& stems);

  /// Whether the last loop here was killed while it had a session.
  bool follows_a_killed_loop() const { return follows_a_killed_loop_; }
  /// Shows its number to `workspace::running_loop`.
  void begin_session(int number);
  bool is_stop_requested() const;
  /// The locks that each session holds until it is wholly gone.
  std::vector<std::string> session_locks() const;
  /// Returns the file's path.
  Result<std::string> write_briefing(const std::string& text) const;

 private:
  void show_session(const std::string& stem) const;

  std::map<std::string, os::Lock> held_;
  int session_ = 0;
  bool follows_a_killed_loop_ = false;
};

/// Asks the loop that holds one of the stems to stop. Returns its process id; nothing if there is none.
Result<std::optional<int>> request_stop_of(const std::vector<std::string>& stems);

}  // namespace carry::restart
