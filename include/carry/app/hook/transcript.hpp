#pragma once

#include <optional>
#include <string_view>

// Reads the JSON Lines transcripts of Claude Code, Codex, Gemini CLI and Copilot CLI. The bytes may start
// and end in the middle of a line.
namespace carry::hook {

struct ContextSize {
  bool found = false;            ///< False if an earlier part of the transcript might still tell.
  std::optional<size_t> tokens;  ///< Nothing if it is not known.
};

/// The size of the main agent's context at the end of a transcript.
ContextSize context_size(std::string_view tail);

/// Whether these lines record a compaction of the main agent's context.
bool records_compaction(std::string_view lines);

}  // namespace carry::hook
