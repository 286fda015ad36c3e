#pragma once

#include <optional>
#include <string>

namespace carry::git {

/// Paths are absolute.
struct Checkout {
  std::string root;
  std::string common_dir;  ///< The git directory that all worktrees share.
};

/// The checkout that holds a folder, by a look for `.git` alone. It is for a caller that cannot afford to
/// open the repository, and says nothing of whether that would work.
std::optional<Checkout> find_checkout(const std::string& folder);

}  // namespace carry::git
