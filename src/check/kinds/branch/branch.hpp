#pragma once

#include "carry/check/kind.hpp"
#include "check/git_facts.hpp"

namespace carry::check::branch_kind {

enum class Says {
  on,      ///< "On branch x"
  home,    ///< "Branch: x"
  exists,  ///< "The rest is on branch x"
  merged,
  unmerged,
  pushed,
  unpushed,
  ahead,
  behind,
  deleted,
};

struct BranchClaim : Claim {
  Says says = Says::exists;
  std::string branch;       ///< Empty for the current one.
  std::string target;       ///< What it is merged into or compared with; may be empty.
  size_t count = 0;         ///< Of commits ahead or behind.
  bool is_sure = false;     ///< The words leave no doubt that a branch is meant.
  bool is_implied = false;  ///< See read::GitStatement, also for `is_event`.
  bool is_event = false;
  std::string home;       ///< The branch that the note gives as where its work is; may be empty.
  std::string remote;     ///< That it is pushed to or deleted from, if the words name one.
  bool is_local = false;  ///< Said to be deleted in this clone.
  bool is_rough = false;  ///< "About 40 commits ahead".
};

void recognise(const read::Note& note, size_t index, std::vector<BranchClaim>& claims);

/// The one branch that the note gives as where its work is ("Branch: x", "on branch x"); else empty.
std::string home_branch(const read::Note& note);

/// What became of a branch.
struct Outcome {
  bool is_known = false;            ///< This clone has the branch, or a trace of it.
  const git::Commit* by = nullptr;  ///< What merged it, or a part of it.
  const git::Commit* up_to = nullptr;
  CommitList remaining;  ///< Its work that is not merged.
  git::Ref target;
};
Outcome outcome_of(std::string_view branch, std::string_view target, const Then& then, Context& context);

std::optional<Finding> check_merging(const BranchClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_pushing(const BranchClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_distance(const BranchClaim& claim, Context& context);

std::optional<Finding> check_deletion(const BranchClaim& claim, const Then& then, Context& context);

/// `unknown`, or nothing if the word may be no branch at all.
std::optional<Finding> no_such_branch(const BranchClaim& claim);

}  // namespace carry::check::branch_kind
