#include "carry/app/hook/transcript.hpp"

#include <algorithm>

#include "app/hook/json_value.hpp"
#include "carry/base/text.hpp"

namespace carry::hook {
namespace {

bool is_aside(const Json& row) {
  return value_at(row, {"isSidechain"}) == true || value_at(row, {"isApiErrorMessage"}) == true ||
         !text_at(row, {"agentId"}).empty() || text_at(row, {"data", "usage", "initiator"}) == "sub-agent" ||
         !text_at(row, {"data", "usage", "parentToolCallId"}).empty();
}

bool is_compaction(const Json& row) {
  const std::string type = text_at(row, {"type"});
  return (type == "system" && text_at(row, {"subtype"}) == "compact_boundary") || type == "compacted" ||
         (type == "session.compaction_complete" && value_at(row, {"data", "success"}) != false);
}

size_t claude_input_tokens(const Json& usage) {
  // The top level adds up the iterations of one response, and can read double.
  const Json* last = &usage;
  if (const Json& iterations = value_at(usage, {"iterations"}); iterations.is_array()) {
    for (const Json& iteration : iterations) {
      if (text_at(iteration, {"type"}) == "message") last = &iteration;
    }
  }
  return count_at(*last, {"input_tokens"}) + count_at(*last, {"cache_creation_input_tokens"}) +
         count_at(*last, {"cache_read_input_tokens"});
}

// The tokens that a row shows the context to hold; 0 if it shows none.
size_t tokens_in(const Json& row) {
  const std::string type = text_at(row, {"type"});
  if (type == "assistant") return claude_input_tokens(value_at(row, {"message", "usage"}));
  if (type == "system") return count_at(row, {"compactMetadata", "postTokens"});
  if (type == "event_msg") return count_at(row, {"payload", "info", "last_token_usage", "total_tokens"});
  if (type == "gemini") return count_at(row, {"tokens", "input"});
  if (type == "session.usage_record") return count_at(row, {"data", "usage", "inputTokens"});
  if (type == "session.compaction_complete") return count_at(row, {"data", "postCompactionTokens"});
  return 0;
}

}  // namespace

ContextSize context_size(std::string_view tail) {
  while (!tail.empty()) {
    const size_t line_end = tail.rfind('\n');
    const std::string_view line = tail.substr(line_end + 1);
    tail = tail.substr(0, line_end == std::string_view::npos ? 0 : line_end);
    // Most of a transcript is tool output, which is not worth parsing.
    if (!contains(line, "okens\"") && !contains(line, "compact")) continue;
    const Json row = parse_json(line);
    if (is_aside(row)) continue;
    if (const size_t tokens = tokens_in(row); tokens > 0) return {.found = true, .tokens = tokens};
    if (is_compaction(row)) return {.found = true};
  }
  return {};
}

bool records_compaction(std::string_view lines) {
  return std::ranges::any_of(split_lines(lines), [](std::string_view line) {
    if (!contains(line, "compact")) return false;
    const Json row = parse_json(line);
    return is_compaction(row) && !is_aside(row);
  });
}

}  // namespace carry::hook
