#pragma once

#include <string>
#include <string_view>

#include "app/hook/init/editor.hpp"

// Carry's calls in the scripts that git, husky and pre-commit run. Folders are absolute.
namespace carry::hook {

/// The script for carry's call. Where pre-commit owns the hook, it is the one that pre-commit runs first.
std::string script_for(const std::string& folder, std::string_view event);

/// Adds the calls to the scripts that git runs. A shell script gets them at its top. Any other program,
/// or a script that reads its own file, moves to a folder beside `folder`, and a new script runs it after
/// carry.
void add_to_git_scripts(Editor& editor, const std::string& folder);
/// Adds the calls to scripts that husky runs with sh, whatever their first line and mode.
void add_to_husky_scripts(Editor& editor, const std::string& folder);
/// Undoes both.
void strip_scripts(Editor& editor, const std::string& folder);

}  // namespace carry::hook
