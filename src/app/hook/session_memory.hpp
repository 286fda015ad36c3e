#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "carry/app/hook/client.hpp"
#include "carry/base/deadline.hpp"
#include "carry/git/checkout.hpp"
#include "carry/os/lock.hpp"

namespace carry::hook {

/// What the hooks know of a session's present context. A compaction starts most of it afresh.
struct SessionState {
  uint64_t briefing = 0;  ///< The hash of the briefing, until the session goes on to anything else.
  int64_t briefed_time = 0;
  std::optional<size_t> seen;  ///< How much of the transcript has been searched for a compaction.
  size_t window = 0;           ///< As the client last reported it.
  /// The hash of the carry when the context began, or when the session was last asked to write it.
  std::optional<uint64_t> carry;
  bool lacks_briefing = false;  ///< A compaction took it, and no tool call has followed yet.
  bool is_reminded = false;
  bool awaits_carry = false;  ///< It was asked in mid-turn, so the turn's end looks whether it wrote one.
  size_t holds = 0;           ///< How often a compaction has been put off.

  bool operator==(const SessionState&) const = default;
};

/// A session's state, in carry/sessions/ under the git directory. Hooks run side by side, so the session is
/// locked while this lives.
class SessionMemory {
 public:
  /// Fails if the input names no session.
  static Result<SessionMemory> open(const git::Checkout& checkout, const Input& input, Deadline deadline);

  SessionState& state() { return state_; }
  /// Stores the state, if it has changed.
  Result<> keep() const;
  /// Removes the files of sessions that ended long ago.
  void remove_old_sessions() const;

 private:
  SessionMemory(std::string path, os::Lock lock);

  std::string path_;
  os::Lock lock_;
  SessionState stored_;
  SessionState state_;
};

}  // namespace carry::hook
