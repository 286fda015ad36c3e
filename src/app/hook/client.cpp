#include "carry/app/hook/client.hpp"

#include <algorithm>
#include <array>

#include "app/hook/json_value.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/process.hpp"

namespace carry::hook {
namespace {

constexpr std::string_view text_slot = R"("TEXT")";
constexpr std::string_view nested_start =
    R"({"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"TEXT"}})";
constexpr std::string_view nested_tool =
    R"({"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"TEXT"}})";
constexpr std::string_view block_decision = R"({"decision":"block","reason":"TEXT"})";

constexpr std::array client_table{
    Client{.name = "claude",
           .title = "Claude Code",
           .replies =
               {.start = nested_start, .tool = nested_tool, .stop = block_decision, .hold = block_decision},
           .compaction = {.percent = 83, .is_announced = true},
           .settings = ".claude/settings.json",
           .mcp_settings = ".mcp.json",
           .signs = ".claude CLAUDE.md CLAUDE.local.md",
           .home = ".claude",
           .home_variable = "CLAUDE_CONFIG_DIR"},
    Client{.name = "codex",
           .title = "Codex",
           .replies = {.start = nested_start, .tool = nested_tool, .stop = block_decision},
           .compaction = {.percent = 90, .is_announced = true},
           .settings = ".codex/hooks.json",
           .mcp_settings = ".codex/config.toml",
           .signs = ".codex AGENTS.override.md",
           .home = ".codex",
           .home_variable = "CODEX_HOME"},
    Client{
        .name = "gemini",
        .title = "Gemini CLI",
        .replies = {.start = nested_start,
                    .tool =
                        R"({"hookSpecificOutput":{"hookEventName":"AfterTool","additionalContext":"TEXT"}})",
                    .stop = R"({"decision":"deny","reason":"TEXT"})"},
        .compaction = {.percent = 50, .window = 1'048'576},
        .settings = ".gemini/settings.json",
        .mcp_settings = ".gemini/settings.json",
        .allows_comments = true,
        .signs = ".gemini GEMINI.md",
        .home = ".gemini"},
    Client{.name = "cursor",
           .title = "Cursor",
           .replies = {.start = R"({"additional_context":"TEXT"})",
                       .tool = R"({"additional_context":"TEXT"})",
                       .stop = R"({"followup_message":"TEXT"})"},
           .settings = ".cursor/hooks.json",
           .mcp_settings = ".cursor/mcp.json",
           .signs = ".cursor .cursorrules",
           .home = ".cursor"},
    Client{.name = "copilot",
           .title = "Copilot CLI",
           .replies = {.start = R"({"additionalContext":"TEXT"})",
                       .tool = R"({"additionalContext":"TEXT"})",
                       .stop = block_decision},
           .compaction = {.percent = 80},
           .logs_late = true,
           .settings = ".github/hooks/carry.json",
           .mcp_settings = ".mcp.json",
           .signs = ".github/copilot-instructions.md .github/copilot .github/hooks",
           .home = ".copilot",
           .home_variable = "COPILOT_HOME"},
    Client{.name = "plain", .title = "plain text"},
};

std::string first_text(const Json& object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (auto text = text_at(object, {key}); !text.empty()) return text;
  }
  return {};
}

// The environment alone does not tell, since a client passes its own on to one that its session starts.
const Client* sender_of(const Json& object, const std::string& transcript) {
  if (object.contains("cursor_version")) return find_client("cursor");
  if (file_name(transcript).starts_with("rollout-")) return find_client("codex");
  const bool is_copilots =
      object.contains("sessionId") ||
      (os::environment("COPILOT_CLI") && (object.contains("timestamp") || !os::environment("CLAUDECODE")));
  return is_copilots ? find_client("copilot") : nullptr;
}

}  // namespace

std::span<const Client> clients() {
  return client_table;
}

const Client* find_client(std::string_view name) {
  const auto* found = std::ranges::find(client_table, name, &Client::name);
  return found == client_table.end() ? nullptr : found;
}

std::optional<std::string> home_folder(const Client& client) {
  if (auto named = os::environment(std::string(client.home_variable)); named && !named->empty()) return named;
  // Gemini CLI's variable stands for the home itself.
  auto home = client.name == "gemini" ? os::environment("GEMINI_CLI_HOME") : std::nullopt;
  if (!home) home = os::environment("HOME");
  return home ? std::optional(join_path(*home, client.home)) : std::nullopt;
}

std::optional<Input> read_input(std::string_view bytes) {
  if (!trim(bytes).ends_with('}')) return std::nullopt;
  const Json object = parse_json(bytes);
  if (!object.is_object()) return std::nullopt;
  Input input{.session = first_text(object, {"session_id", "sessionId", "conversation_id"}),
              .folder = text_at(object, {"cwd"}),
              .transcript = first_text(object, {"transcript_path", "transcriptPath"}),
              .source = text_at(object, {"source"}),
              .window = count_at(object, {"context_window", "context_window_size"}),
              .is_subagent = !text_at(object, {"agent_id"}).empty(),
              .is_manual = text_at(object, {"trigger"}) == "manual"};
  input.sender = sender_of(object, input.transcript);
  const Json& roots = value_at(object, {"workspace_roots"});
  if (input.folder.empty() && roots.is_array() && !roots.empty()) input.folder = text_at(roots.front(), {});
  input.must_stop = value_at(object, {"stop_hook_active"}) == true || count_at(object, {"loop_count"}) > 0 ||
                    is_one_of(text_at(object, {"status"}), "aborted error");
  return input;
}

std::string transcript_of(const Client& client, const Input& input) {
  const bool is_implied = input.transcript.empty() && client.name == "copilot" && !input.session.empty() &&
                          !contains(input.session, "/");
  const auto home = is_implied ? home_folder(client) : std::nullopt;
  return home ? fmt::format("{}/session-state/{}/events.jsonl", *home, input.session) : input.transcript;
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
