#pragma once

#include <string>
#include <vector>

#include "carry/git/snapshot.hpp"
#include "carry/workspace/config.hpp"

namespace carry::workspace {

/// The roles that the notes show, sorted: by the configuration, by a folder such as `roles/NAME/`, or by
/// several carries that differ only in their folder or in a word of their name.
std::vector<std::string> roles_among(const Config& config, const std::vector<std::string>& paths);

/// Leaves the role's own notes, and those that belong to no role.
void keep_to_role(std::vector<std::string>& paths, const std::string& role);

/// Drops the messages of a shared inbox that the role sent, or that are addressed to another of the roles.
void keep_messages_for(std::vector<std::string>& paths, const std::string& role,
                       const std::vector<std::string>& roles, git::Snapshot& files);

/// Whether the role is one of the path's folders, or stands in the name of a file that is no message.
bool names_role(std::string_view path, std::string_view role);

}  // namespace carry::workspace
