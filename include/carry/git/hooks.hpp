#pragma once

#include <optional>
#include <string>

#include "carry/git/repository.hpp"

// What a git hook, or whoever installs one, asks of git.
namespace carry::git {

/// The absolute path of the folder whose scripts git runs, by core.hooksPath or by default. It need not
/// exist.
Result<std::string> hooks_folder(Repository& repository);

/// The commit that HEAD has just replaced, if HEAD came from `commit --amend`. Only the reflog knows.
std::optional<Oid> amended_commit(Repository& repository);

}  // namespace carry::git
