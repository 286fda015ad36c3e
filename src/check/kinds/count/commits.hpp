#pragma once

#include <optional>

#include "carry/check/context.hpp"
#include "carry/read/figure.hpp"

namespace carry::check::count_kind {

/// Judges "6 commits since v1.2", "4 commits on feat/x" and "42 commits in all". Nothing for a number of
/// commits that no such range gave. Commits that touch only notes do not move it.
std::optional<Finding> check_commits(const read::Figure& figure, const Then& then, Context& context);

}  // namespace carry::check::count_kind
