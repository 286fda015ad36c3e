#include "carry/app/hook/client.hpp"

#include <algorithm>
#include <array>

#include "app/hook/json_value.hpp"
#include "carry/base/text.hpp"

namespace carry::hook {
namespace {

constexpr std::string_view text_slot = R"("TEXT")";
constexpr std::string_view nested_context =
    R"({"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"TEXT"}})";
constexpr std::string_view block_decision = R"({"decision":"block","reason":"TEXT"})";

constexpr std::array client_table{
    Client{.name = "claude",
           .title = "Claude Code",
           .briefing_reply = nested_context,
           .reminder_reply = block_decision,
           .settings = ".claude/settings.json",
           .signs = ".claude CLAUDE.md CLAUDE.local.md",
           .home = ".claude"},
    Client{.name = "codex",
           .title = "Codex",
           .briefing_reply = nested_context,
           .reminder_reply = block_decision,
           .settings = ".codex/hooks.json",
           .signs = ".codex AGENTS.override.md",
           .home = ".codex",
           .to_do = "Open /hooks in Codex and trust the two new hooks. Until then it skips them."},
    Client{.name = "gemini",
           .title = "Gemini CLI",
           .briefing_reply = nested_context,
           .reminder_reply = R"({"decision":"deny","reason":"TEXT"})",
           .settings = ".gemini/settings.json",
           .allows_comments = true,
           .signs = ".gemini GEMINI.md",
           .home = ".gemini",
           .to_do = "Accept the new project hooks when Gemini CLI next starts."},
    Client{.name = "cursor",
           .title = "Cursor",
           .briefing_reply = R"({"additional_context":"TEXT"})",
           .reminder_reply = R"({"followup_message":"TEXT"})",
           .settings = ".cursor/hooks.json",
           .signs = ".cursor .cursorrules",
           .home = ".cursor"},
    Client{.name = "copilot",
           .title = "Copilot CLI",
           .briefing_reply = R"({"additionalContext":"TEXT"})",
           .reminder_reply = block_decision,
           .settings = ".github/hooks/carry.json",
           .signs = ".github/copilot-instructions.md .github/copilot .github/hooks",
           .home = ".copilot"},
    Client{.name = "plain", .title = "plain text"},
};

std::string first_text(const Json& object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (auto text = text_at(object, {key}); !text.empty()) return text;
  }
  return {};
}

}  // namespace

std::span<const Client> clients() {
  return client_table;
}

const Client* find_client(std::string_view name) {
  const auto* found = std::ranges::find(client_table, name, &Client::name);
  return found == client_table.end() ? nullptr : found;
}

bool is_whole_input(std::string_view bytes) {
  return trim(bytes).ends_with('}') && Json::accept(bytes);
}

Input read_input(std::string_view bytes) {
  const Json object = parse_json(bytes);
  Input input{.session = first_text(object, {"session_id", "sessionId", "conversation_id"}),
              .folder = text_at(object, {"cwd"}),
              .transcript = first_text(object, {"transcript_path", "transcriptPath"}),
              .source = text_at(object, {"source"})};
  const Json& roots = value_at(object, {"workspace_roots"});
  if (input.folder.empty() && roots.is_array() && !roots.empty()) input.folder = text_at(roots.front(), {});
  input.must_stop = value_at(object, {"stop_hook_active"}) == true || count_at(object, {"loop_count"}) > 0 ||
                    is_one_of(text_at(object, {"status"}), "aborted error");
  return input;
}

std::string fill_reply(std::string_view reply, std::string_view text) {
  if (reply.empty()) return std::string(text) + (text.ends_with('\n') ? "" : "\n");
  return replace_all(reply, text_slot, Json(text).dump(-1, ' ', false, Json::error_handler_t::replace)) +
         "\n";
}

std::optional<std::string> reply_text(std::string_view reply, std::string_view output) {
  if (reply.empty()) return std::string(output);
  const size_t slot = reply.find(text_slot);
  const std::string_view ending = reply.substr(slot + text_slot.size());
  output = trim(output);
  if (!output.starts_with(reply.substr(0, slot)) || !output.substr(slot).ends_with(ending))
    return std::nullopt;
  const Json text = parse_json(output.substr(slot, output.size() - slot - ending.size()));
  return text.is_string() ? std::optional(text.get<std::string>()) : std::nullopt;
}

}  // namespace carry::hook
