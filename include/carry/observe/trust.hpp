#pragma once

#include <map>
#include <string>
#include <vector>

#include "carry/workspace/workspace.hpp"

// Probes come from a file that anyone may commit, so none runs until the user has seen and accepted it.
// What was accepted is kept in the user's state folder, which no commit can reach.
namespace carry::observe {

/// What trusting a probe accepts.
struct ProbeTerms {
  workspace::Probe probe;
  /// The scripts of the repository that it names, each with a hash of its content at this moment.
  std::map<std::string, std::string> scripts;
};

Result<ProbeTerms> terms_of(const workspace::Workspace& workspace, const workspace::Probe& probe);

/// Fails, with what has changed, unless exactly these terms were accepted in a worktree of the repository.
Result<> check_trust(const workspace::Workspace& workspace, const ProbeTerms& terms);

/// Replaces what was accepted in this worktree.
Result<> grant_trust(const workspace::Workspace& workspace, const std::vector<ProbeTerms>& accepted);

/// Ends the trust in all of the repository's worktrees. False if there was none.
Result<bool> revoke_trust(const git::Repository& repository);

}  // namespace carry::observe
