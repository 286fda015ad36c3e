#pragma once

#include "carry/check/kind.hpp"

namespace carry::check::worktree_kind {

enum class Says { clean, uncommitted, stashed };

struct WorktreeClaim : Claim {
  Says says = Says::clean;
  std::string path;                ///< May be empty.
  std::optional<size_t> position;  ///< The N of stash@{N}.
  bool is_implied = false;         ///< The words only suggest the state.
};

void recognise(const read::Note& note, size_t index, std::vector<WorktreeClaim>& claims);
std::optional<Finding> check_stash(const WorktreeClaim& claim, const Then& then, Context& context);

}  // namespace carry::check::worktree_kind
