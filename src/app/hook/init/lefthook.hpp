#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/hook/init/editor.hpp"

// Lefthook rewrites the scripts in git's hooks folder, so carry's calls go into its configuration.
namespace carry::hook {

/// Every configuration file of lefthook's in the project, loaded or not. Paths here are absolute.
std::vector<std::string> lefthook_files(const std::string& root);
/// The file for carry's calls; nothing if the project does not use lefthook.
std::optional<std::string> lefthook_file(const std::string& root);
Splice lefthook_splice(std::string_view path);

/// The shell command of carry's entry for an event, in a file of that path; nothing if there is none.
std::optional<std::string> lefthook_command(std::string_view path, std::string_view text,
                                            std::string_view event);
/// What switches that entry off; nothing if lefthook runs it.
std::optional<std::string> lefthook_switch(const std::string& root, std::string_view event);

}  // namespace carry::hook
