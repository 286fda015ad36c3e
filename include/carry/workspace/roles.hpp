#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/workspace/workspace.hpp"

namespace carry::workspace {

inline constexpr std::string_view role_placeholder = "{role}";

/// What `{role}` stands for when the pattern matches the path; nothing if it does not, or has no `{role}`.
std::optional<std::string> role_in(std::string_view pattern, std::string_view path);

/// The role that owns a file, by the configuration or else by a folder such as `roles/NAME/`; empty for none.
std::string role_of(const Config& config, std::string_view path);

/// Whether a note is somebody else's words to its reader: a file in an inbox, or an inbox in one file.
bool is_message(std::string_view path);

/// What a session in one role inherits, as paths from the root.
struct RoleNotes {
  std::string role;
  std::optional<std::string> carry;     ///< Nothing if it has none yet, or if that is in doubt.
  std::vector<std::string> candidates;  ///< The notes that could be its carry, if it is in doubt.
  std::vector<std::string> standing;    ///< Its own and the shared ones, without messages or task files.
  std::vector<std::string> messages;    ///< Those sent to it.
};

/// The roles that have a note, sorted. `Workspace::role` plays no part.
std::vector<std::string> all_roles(const Workspace& workspace);
RoleNotes notes_of_role(const Workspace& workspace, const std::string& role);
/// The notes of all those roles, from one search of the tree.
std::vector<RoleNotes> notes_by_role(const Workspace& workspace);

/// What to tell the user if `Workspace::role` has no note while other roles have: it may be mistyped.
std::optional<std::string> role_warning(const Workspace& workspace);

}  // namespace carry::workspace
