#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// The agent clients and what each says and expects.
namespace carry::hook {

/// A client's replies as JSON, with "TEXT" in the text's place. Empty for plain text.
struct Replies {
  std::string_view start;  ///< Adds to the context at a start.
  std::string_view tool;   ///< Adds to the context after a tool call.
  std::string_view stop;   ///< Prolongs a turn.
  std::string_view hold;   ///< Puts off a compaction. Empty if the client does not allow that.
};

/// When and how a client replaces a full context by a summary.
struct Compaction {
  size_t percent = 0;  ///< Of the context window, under the client's default settings.
  size_t window = 0;   ///< The window of its models, if it does not report one.
  /// It runs the start hook again afterwards. Otherwise only its transcript tells.
  bool is_announced = false;
};

/// One client. The entries that `init` adds to its settings are in hooks/clients/NAME.json.
struct Client {
  std::string_view name;  ///< As `--client` takes it.
  std::string_view title;
  Replies replies;
  Compaction compaction;
  bool logs_late = false;         ///< Its transcript may lack the last reply when the stop hook begins.
  std::string_view settings;      ///< The project's settings file; empty if there is nothing to install.
  std::string_view mcp_settings;  ///< The project's file of MCP servers.
  bool allows_comments = false;
  std::string_view signs;          ///< Paths, between spaces, that show a project to be used with it.
  std::string_view home;           ///< Its folder in a user's home.
  std::string_view home_variable;  ///< Names another folder in that one's place.
};

std::span<const Client> clients();
/// Null if there is none of that name.
const Client* find_client(std::string_view name);
/// The folder of the user's own settings for the client; nothing if there is no home.
std::optional<std::string> home_folder(const Client& client);

/// What a client tells a hook. Whatever is missing is empty.
struct Input {
  /// Null unless the input gives it away. Several clients run hooks that were written for Claude Code.
  const Client* sender = nullptr;
  std::string session;
  std::string folder;
  std::string transcript;
  std::string source;  ///< Of a start: "startup", "resume", "compact", ...
  size_t window = 0;   ///< The size of the context window, in tokens.
  bool is_subagent = false;
  bool is_manual = false;  ///< Of a compaction: the user asked for it.
  /// Of a stop: a hook has already prolonged this turn, or the user or an error ended it.
  bool must_stop = false;
};

/// Reads any client's spelling. Nothing unless the bytes are a whole JSON object.
std::optional<Input> read_input(std::string_view bytes);
/// The path of the session's transcript, which Copilot CLI leaves out of most inputs; empty if it is not
/// known.
std::string transcript_of(const Client& client, const Input& input);

/// One of a client's replies with its text filled in, and a line end.
std::string fill_reply(std::string_view reply, std::string_view text);
/// The text of such a reply; nothing if the output has another shape.
std::optional<std::string> reply_text(std::string_view reply, std::string_view output);

}  // namespace carry::hook
