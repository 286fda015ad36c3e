#pragma once

#include "carry/check/kind.hpp"

// A claim's operands: "says" (clean, uncommitted, stashed), "path", the stash's "position", and the flag
// "implied" for words that only suggest the state.
namespace carry::check::worktree_kind {

void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims);
std::optional<Finding> check_stash(const Claim& claim, const Then& then, Context& context);

}  // namespace carry::check::worktree_kind
