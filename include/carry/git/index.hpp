#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

// What must be known before a commit. Each answer comes afresh from the git program, since libgit2 reads
// some ignore rules and settings differently, and a Repository's answers are cached.
namespace carry::git {

/// Whether the index has the file, or anything in the folder.
bool is_tracked(Repository& repository, const std::string& path);

/// Those of the paths that the ignore rules cover, tracked or not.
Result<std::vector<std::string>> covered_by_ignore_rules(Repository& repository,
                                                         const std::vector<std::string>& paths);

/// The file's name in HEAD, if the index has it as renamed.
std::optional<std::string> name_before_staged_rename(Repository& repository, const std::string& path);

/// "merge", "squash merge", "rebase", "cherry-pick", "revert" or "bisect", if one is under way.
std::optional<std::string_view> operation_under_way(Repository& repository);

}  // namespace carry::git
