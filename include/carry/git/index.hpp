#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"
#include "carry/os/process.hpp"

// What must be known before a commit. Each answer comes afresh from the git program, since libgit2 reads
// some ignore rules and settings differently, and a Repository's answers are cached.
namespace carry::git {

/// Whether the index has the file, or anything in the folder.
bool is_tracked(Repository& repository, const std::string& path);

/// Lists the index, that of submodules too. An entry is "H PATH", or "S PATH" where a sparse checkout leaves
/// the file out, and ends with a zero byte. The command is to be started beside the caller's own work.
os::Command tracked_files_command(Repository& repository);

/// The name that git would give a file's bytes as they are on disk, whatever their size.
Result<std::string> hash_of_file(Repository& repository, const std::string& path);

/// Those of the paths that the ignore rules cover, tracked or not.
Result<std::vector<std::string>> covered_by_ignore_rules(Repository& repository,
                                                         const std::vector<std::string>& paths);

/// The file's name in HEAD, if the index has it as renamed.
std::optional<std::string> name_before_staged_rename(Repository& repository, const std::string& path);

/// "merge", "squash merge", "rebase", "cherry-pick", "revert" or "bisect", if one is under way.
std::optional<std::string_view> operation_under_way(Repository& repository);

}  // namespace carry::git
