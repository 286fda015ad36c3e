#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::git {

/// The paths of the submodules that a commit's `.gitmodules` lists.
std::vector<std::string> submodule_paths(Repository& repository, const Oid& commit);

/// The commit of a submodule that `commit` records; no object if there is no submodule at the path.
Oid submodule_pin(Repository& repository, const Oid& commit, std::string_view path);

/// The submodule's own repository; null if it is not checked out, which is no gap.
Repository* checked_out_submodule(Repository& repository, const std::string& path);

}  // namespace carry::git
