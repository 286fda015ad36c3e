#include "carry/git/remotes.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "git/state.hpp"

namespace carry::git {

const std::string& remote_listing(Repository& repository) {
  auto& listing = repository.state().remotes;
  if (!listing)
    listing = ascii_lower(ask(repository, {"config", "--get-regexp", "^remote\\..*\\.url$"}).value_or(""));
  return *listing;
}

bool has_remote_branches(Repository& repository) {
  return std::ranges::any_of(branches(repository), is_remote);
}

const Ref* remote_holding(Repository& repository, const Oid& commit) {
  const auto& refs = branches(repository);
  const auto is_at_it = [&](const Ref& ref) { return is_remote(ref) && ref.target == commit; };
  const auto reaches_it = [&](const Ref& ref) {
    return is_remote(ref) && repository.is_ancestor(commit, ref.target) == true;
  };
  auto found = std::ranges::find_if(refs, is_at_it);
  if (found == refs.end()) found = std::ranges::find_if(refs, reaches_it);
  return found != refs.end() ? &*found : nullptr;
}

const std::vector<const Commit*>& unpushed_commits(Repository& repository, const Oid& tip) {
  return repository.state().gaps->remember(repository.state().unpushed, tip, [&] {
    // One walk by git costs less than one for each of perhaps thousands of remote branches.
    const auto listing =
        ask(repository, {"rev-list", "--max-count=1000", tip.hex(), "--not", "--remotes", "--"});
    if (!listing) repository.record_gap("git rev-list failed: " + listing.error().message);
    const std::string hashes = listing.value_or("");
    std::vector<const Commit*> commits;
    for (const auto line : split_lines(hashes)) {
      if (const Commit* const commit = repository.commit(Oid::parse(line).value_or(Oid{})))
        commits.push_back(commit);
    }
    return commits;
  });
}

}  // namespace carry::git
