#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// The agent clients and what each says and expects.
namespace carry::hook {

/// One client. The entries that `init` adds to its settings are in hooks/clients/NAME.json.
struct Client {
  std::string_view name;  ///< As `--client` takes it.
  std::string_view title;
  /// The replies as JSON, with "TEXT" in the text's place. Empty for plain text.
  std::string_view briefing_reply;
  std::string_view reminder_reply;
  std::string_view settings;  ///< The project's settings file; empty if there is nothing to install.
  bool allows_comments = false;
  std::string_view signs;  ///< Paths, between spaces, that show a project to be used with it.
  std::string_view home;   ///< Its folder in a user's home.
  std::string_view to_do;  ///< What the user must do before it runs a new hook.
};

std::span<const Client> clients();
/// Null if there is none of that name.
const Client* find_client(std::string_view name);

/// What a client tells a hook. Whatever is missing is empty.
struct Input {
  std::string session;
  std::string folder;
  std::string transcript;
  std::string source;  ///< Of a start: "startup", "resume", "compact", ...
  /// Of a stop: a hook has already prolonged this turn, or the user or an error ended it.
  bool must_stop = false;
};

/// Whether the bytes are a whole JSON object, so that no more need be waited for.
bool is_whole_input(std::string_view bytes);
/// Reads any client's spelling. Bytes that are no JSON object give an empty input.
Input read_input(std::string_view bytes);

/// One of a client's replies with its text filled in, and a line end.
std::string fill_reply(std::string_view reply, std::string_view text);
/// The text of such a reply; nothing if the output has another shape.
std::optional<std::string> reply_text(std::string_view reply, std::string_view output);

}  // namespace carry::hook
