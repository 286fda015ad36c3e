#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/base/deadline.hpp"

// Reads the JSON Lines transcripts of Claude Code, Codex, Gemini CLI and Copilot CLI. The bytes may start
// and end in the middle of a line.
namespace carry::hook {

struct ContextSize {
  bool found = false;            ///< False if an earlier part of the transcript might still tell.
  std::optional<size_t> tokens;  ///< Nothing if it is not known.
  size_t window = 0;             ///< The most that the context can hold; 0 if the transcript does not say.
  size_t later_bytes = 0;        ///< What follows the row that gave the size, and is not counted in it.
};

/// The size of the main agent's context at the end of a transcript.
ContextSize context_size(std::string_view tail);

/// Whether these lines record a compaction of the main agent's context.
bool records_compaction(std::string_view lines);

/// What the end of a transcript file says.
struct TranscriptNews {
  ContextSize context;
  bool compacted = false;  ///< Since the offset that was given.
  size_t seen = 0;         ///< The offset to give next time. It moves in strides, so it seldom needs storing.
};

/// Reads no more than it must. Without an offset, only the last stride counts as new. A file that cannot be
/// read has no news.
TranscriptNews read_transcript(const std::string& path, std::optional<size_t> seen);

/// Waits until Copilot CLI has logged the start of its stop hook, and so the reply before it.
void await_logged_stop(const std::string& path, Deadline deadline);

}  // namespace carry::hook
