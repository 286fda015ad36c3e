#pragma once

#include <vector>

#include "carry/git/repository.hpp"

// Whether work has arrived somewhere, under its own hashes or after a rebase or a squash.
namespace carry::git {

/// For a commit that `tip` does not reach: the one there that makes the same change, alone or with others.
const Commit* twin_of(Repository& repository, const Commit& commit, const Oid& tip);

struct Landing {
  /// The commit of the target that brought the work: a merge, a squash, or the last commit rebased or
  /// fast-forwarded. Null if none of it has landed.
  const Commit* by = nullptr;
  const Commit* up_to = nullptr;         ///< The branch's newest commit that has landed.
  std::vector<const Commit*> remaining;  ///< Those that have not, newest first.
};
/// What has become, in `target`, of the commits that lead to `branch`.
Landing landing_of(Repository& repository, const Oid& branch, const Oid& target);

/// For a commit that `tip` reaches: the merge that brought it into tip's first-parent line, else itself.
const Commit* entry_of(Repository& repository, const Commit& commit, const Oid& tip);

}  // namespace carry::git
