#pragma once

#include <optional>
#include <string>

#include "carry/base/result.hpp"

// Changes to a folder's entries. Only those that change a mode follow a link.
namespace carry::os {

/// Removes a file, a link or an empty folder.
Result<> remove_entry(const std::string& path);
Result<> move_entry(const std::string& from, const std::string& to);
Result<> make_link(const std::string& path, const std::string& target);
/// What a link says; nothing if the path is no link.
std::optional<std::string> link_text(const std::string& path);
/// Lets those run the file who may read it.
Result<> make_executable(const std::string& path);
/// Takes every right to a file or a folder from all but its owner.
Result<> restrict_to_owner(const std::string& path);
Result<> copy_mode(const std::string& from, const std::string& to);

}  // namespace carry::os
