#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "carry/brief/gather.hpp"

// The log of starts: a line for each session that was briefed, in carry/ under the git directory that all
// worktrees share. It is bounded, so the oldest lines go, and it may be deleted at any time.
namespace carry::brief {

struct Start {
  int64_t time = 0;  ///< Seconds since the epoch.
  std::optional<std::string> role;
  bool resumed = false;        ///< From a carry with work left. Otherwise it was a full start.
  std::optional<int64_t> gap;  ///< Seconds since the carry was written; nothing if that is not known.
  // Of the carry, in a resumed start:
  size_t claims = 0;
  size_t untrue = 0;  ///< Stale or wrong.
  size_t suspect = 0;
  size_t questions = 0;  ///< The open ones, in all the notes of the briefing.
};

/// The log keeps at least this many bytes of its newest lines, and at most twice as many.
inline constexpr size_t starts_kept_bytes = size_t{512} << 10U;

/// Adds the start that had this briefing. Any number of processes may do so at once.
Result<> log_start(const workspace::Workspace& workspace, const Briefing& briefing);
Result<> log_start(const git::Repository& repository, const Start& start);

/// Oldest first. A damaged line is left out.
std::vector<Start> read_starts(const git::Repository& repository);

/// The log also counts the answers that each role recorded.
Result<> log_answers(const git::Repository& repository, const std::optional<std::string>& role, size_t count);
std::map<std::optional<std::string>, size_t> read_answer_counts(const git::Repository& repository);

}  // namespace carry::brief
