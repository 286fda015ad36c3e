#include "carry/app/hook/transcript.hpp"

#include <algorithm>

#include "app/hook/json_value.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/signals.hpp"
#include "carry/os/tail.hpp"

namespace carry::hook {
namespace {

constexpr size_t transcript_stride = size_t{64} << 10U;
constexpr size_t middling_tail = size_t{1} << 20U;
constexpr size_t longest_tail = size_t{16} << 20U;  // one row may hold a few images

// Gemini CLI logs its summary as a message from the user, and nothing else of a compaction.
constexpr std::string_view gemini_summary = "<state_snapshot>";

// Most of a transcript is tool output, which is not worth parsing. In its text, quotes are escaped.
bool may_be_compaction(std::string_view line) {
  return contains(line, "compact_boundary\"") || contains(line, "compacted\"") ||
         contains(line, "compaction_complete\"") || contains(line, gemini_summary);
}

bool is_aside(const Json& row) {
  return value_at(row, {"isSidechain"}) == true || value_at(row, {"isApiErrorMessage"}) == true ||
         !text_at(row, {"agentId"}).empty() || text_at(row, {"data", "usage", "initiator"}) == "sub-agent" ||
         !text_at(row, {"data", "usage", "parentToolCallId"}).empty();
}

bool is_compaction(const Json& row) {
  const std::string type = text_at(row, {"type"});
  if (const Json& parts = value_at(row, {"content"}); type == "user" && parts.is_array() && !parts.empty())
    return contains(text_at(parts.front(), {"text"}), gemini_summary);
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

size_t window_in(const Json& row) {
  return std::max(count_at(row, {"payload", "info", "model_context_window"}),
                  count_at(row, {"data", "usage", "maxPromptTokens"}));
}

}  // namespace

ContextSize context_size(std::string_view tail) {
  const size_t size = tail.size();
  while (!tail.empty()) {
    const size_t line_end = tail.rfind('\n');
    const std::string_view line = tail.substr(line_end + 1);
    tail = tail.substr(0, line_end == std::string_view::npos ? 0 : line_end);
    if (!contains(line, "okens\"") && !may_be_compaction(line)) continue;
    const Json row = parse_json(line);
    if (is_aside(row)) continue;
    if (const size_t tokens = tokens_in(row); tokens > 0)
      return {.found = true,
              .tokens = tokens,
              .window = window_in(row),
              .later_bytes = size - tail.size() - line.size()};
    if (is_compaction(row)) return {.found = true};
  }
  return {};
}

bool records_compaction(std::string_view lines) {
  return std::ranges::any_of(split_lines(lines), [](std::string_view line) {
    if (!may_be_compaction(line)) return false;
    const Json row = parse_json(line);
    return is_compaction(row) && !is_aside(row);
  });
}

TranscriptNews read_transcript(const std::string& path, std::optional<size_t> seen) {
  const size_t size = os::inspect_target(path).size;
  TranscriptNews news{.seen = std::min(size, seen.value_or(size - std::min(size, transcript_stride)))};
  auto tail = os::read_tail(path, std::min(size - news.seen + transcript_stride, longest_tail));
  if (!tail) return news;

  // A last line without its end may still be being written, so it counts as new next time too.
  const std::string_view bytes = tail->bytes;
  const size_t begin = std::min(bytes.size(), news.seen - std::min(news.seen, tail->offset));
  const size_t end = std::max(begin, bytes.rfind('\n') + 1);
  news.compacted = records_compaction(bytes.substr(begin, end - begin));
  if (news.compacted || end - begin >= transcript_stride) news.seen = tail->offset + end;

  news.context = context_size(bytes);
  for (const size_t limit : {middling_tail, longest_tail}) {
    if (news.context.found || !tail || tail->offset == 0) break;
    tail = os::read_tail(path, limit);
    if (tail) news.context = context_size(tail->bytes);
  }
  return news;
}

void await_logged_stop(const std::string& path, Deadline deadline) {
  constexpr std::chrono::milliseconds pause{20};
  for (; !deadline.passed(); os::pause_for(pause)) {
    const auto tail = os::read_tail(path, transcript_stride);
    if (!tail || tail->bytes.empty()) return;
    const Json last = parse_json(split_lines(tail->bytes).back());
    if (text_at(last, {"type"}) == "hook.start" && text_at(last, {"data", "hookType"}) == "agentStop") return;
  }
}

}  // namespace carry::hook
