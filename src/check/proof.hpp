#pragma once

#include <vector>

#include "carry/check/context.hpp"

namespace carry::check {

/// A proof needs two halves: a check that fails, and words that plainly assert what was checked. This asks
/// for the second half of every `stale` and `wrong`, of whatever kind, and demotes those that lack it.
void require_plain_assertion(std::vector<Checked>& claims, Context& context);

}  // namespace carry::check
