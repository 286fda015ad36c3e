#pragma once

#include "carry/check/kind.hpp"
#include "check/git_facts.hpp"

// A claim's operands: "says" (on, home, exists, merged, unmerged, pushed, unpushed, ahead, behind),
// "branch" (empty for the current one), "target", "count", and the flags "sure", "implied" and "event".
namespace carry::check::branch_kind {

void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims);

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

std::optional<Finding> check_merging(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_pushing(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_distance(const Claim& claim, Context& context);

/// `unknown`, or nothing if the word may be no branch at all.
std::optional<Finding> no_such_branch(const Claim& claim);

}  // namespace carry::check::branch_kind
