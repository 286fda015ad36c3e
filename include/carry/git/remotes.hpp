#pragma once

#include <string>
#include <vector>

#include "carry/git/repository.hpp"
#include "carry/text/reference.hpp"

// What a clone knows of its remotes, as of the last fetch.
namespace carry::git {

struct Remote {
  std::string name;
  Address address;
};

/// The remotes that are on a host and not in a folder, with `origin` first.
const std::vector<Remote>& remotes(Repository& repository);
/// The remote that is this repository; null if none.
const Remote* remote_at(Repository& repository, const Address& address);

enum class Forge { unknown, github, gitlab, bitbucket, azure };
/// As far as the host's name tells.
Forge forge_at(const Address& address);
/// That of the first remote.
Forge forge_of(Repository& repository);

bool has_remote_branches(Repository& repository);
/// A remote-tracking branch that reaches the commit; null if none.
const Ref* remote_holding(Repository& repository, const Oid& commit);
/// The commits up to `tip` that no remote-tracking branch reaches, newest first.
const std::vector<const Commit*>& unpushed_commits(Repository& repository, const Oid& tip);

}  // namespace carry::git
