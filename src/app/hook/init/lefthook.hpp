#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/hook/init/editor.hpp"

// Lefthook rewrites the scripts in git's hooks folder, so carry's calls go into its configuration.
namespace carry::hook {

/// The absolute path of the file for carry's calls; nothing if the project does not use lefthook.
std::optional<std::string> lefthook_file(const std::string& root);
Splice lefthook_splice();
/// The shell command of carry's entry for an event; nothing if there is none.
std::optional<std::string> lefthook_command(std::string_view configuration, std::string_view event);

}  // namespace carry::hook
