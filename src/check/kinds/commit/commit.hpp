#pragma once

#include "carry/check/kind.hpp"

namespace carry::check::commit_kind {

enum class Says {
  nothing,  ///< The hash is only named.
  history,  ///< It is a starting point, or known to be undone.
  landed,
  merged,
  unmerged,
  pushed,
  unpushed,
};

constexpr bool is_about_merging(Says says) {
  return says == Says::merged || says == Says::unmerged;
}

struct CommitClaim : Claim {
  std::string hash;
  Says says = Says::nothing;
  std::string target;         ///< The branch that it is or is not merged into; may be empty.
  std::string remote;         ///< That it is or is not pushed to; may be empty.
  bool is_sure = false;       ///< The words leave no doubt that a commit is meant.
  bool is_elsewhere = false;  ///< They may mean another repository's.
};

void recognise(const read::Note& note, size_t index, std::vector<CommitClaim>& claims);

}  // namespace carry::check::commit_kind
