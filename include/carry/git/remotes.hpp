#pragma once

#include <string>
#include <vector>

#include "carry/git/repository.hpp"

// What a clone knows of its remotes, as of the last fetch.
namespace carry::git {

/// The remotes' addresses, a line for each, in lower case.
const std::string& remote_listing(Repository& repository);

bool has_remote_branches(Repository& repository);
/// A remote-tracking branch that reaches the commit; null if none.
const Ref* remote_holding(Repository& repository, const Oid& commit);
/// The commits up to `tip` that no remote-tracking branch reaches, newest first.
const std::vector<const Commit*>& unpushed_commits(Repository& repository, const Oid& tip);

}  // namespace carry::git
