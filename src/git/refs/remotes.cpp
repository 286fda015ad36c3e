#include "carry/git/remotes.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/git/program.hpp"
#include "git/state.hpp"

namespace carry::git {

const std::vector<Remote>& remotes(Repository& repository) {
  auto& known = repository.state().remotes;
  if (known) return *known;
  known.emplace();
  // A line is "NAME<tab>ADDRESS (fetch)", with any `insteadOf` applied.
  const std::string listing = ask(repository, {"remote", "--verbose"}).value_or("");
  for (const auto line : split_lines(listing)) {
    const size_t tab = line.find('\t');
    const size_t end = line.rfind(" (fetch)");
    if (tab == std::string_view::npos || end == std::string_view::npos) continue;
    Remote remote{std::string(line.substr(0, tab)), address_in(line.substr(tab + 1, end - tab - 1))};
    if (remote.address && !remote.address.host.empty()) known->push_back(std::move(remote));
  }
  std::ranges::stable_sort(*known, {}, [](const Remote& remote) { return remote.name != "origin"; });
  return *known;
}

const Remote* remote_at(Repository& repository, const Address& address) {
  const auto& all = remotes(repository);
  const auto found = std::ranges::find_if(
      all, [&](const Remote& remote) { return is_same_repository(remote.address, address); });
  return found != all.end() ? &*found : nullptr;
}

Forge forge_at(const Address& address) {
  const std::string& host = address.host;
  if (contains(host, "github") || host.ends_with(".ghe.com")) return Forge::github;
  if (contains(host, "gitlab")) return Forge::gitlab;
  if (contains(host, "bitbucket")) return Forge::bitbucket;
  return host.ends_with("dev.azure.com") || host.ends_with(".visualstudio.com") ? Forge::azure
                                                                                : Forge::unknown;
}

Forge forge_of(Repository& repository) {
  return remotes(repository).empty() ? Forge::unknown : forge_at(remotes(repository).front().address);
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
