#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/hook/handlers.hpp"
#include "app/hook/session_memory.hpp"

// Whether a session has written its carry, and the words that ask it to.
namespace carry::hook {

/// A session's carry as it lies on disk. Writing it counts as a handoff: a sandbox may forbid the commit.
class Handoff {
 public:
  Handoff(const workspace::Workspace& workspace, const Call& call);

  /// For `SessionState::carry`.
  uint64_t hash() const { return hash_; }
  /// Whether the carry has changed since the context began or the session was last asked.
  bool is_written(const SessionState& state) const { return state.carry && *state.carry != hash_; }
  /// Whether, besides, so little time has passed that it still tells where the work stands.
  bool is_fresh(const SessionState& state) const;

  /// How to write and save it. A checkpoint is a save after which the session goes on.
  std::string request(bool is_checkpoint) const;

 private:
  std::optional<std::string> shown_;  ///< Its path as the session would type it; nothing if several qualify.
  uint64_t hash_ = 0;
  int64_t modified_ = 0;
};

/// Starts the state afresh after a compaction, and returns the words that go before the restored briefing.
std::string note_compaction(const Handoff& handoff, SessionState& state);

}  // namespace carry::hook
