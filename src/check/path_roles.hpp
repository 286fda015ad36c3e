#pragma once

#include "carry/check/paths.hpp"
#include "carry/read/name_roles.hpp"

// What became of a path. The kinds about files and work share these.
namespace carry::check {

/// The stale finding for a path that was at `was_at` then and is not there now.
Finding path_is_gone(const Claim& claim, const std::string& was_at, const Then& then, Context& context);

/// Why a path that is in neither tree cannot be judged; nothing if its absence is plain.
std::optional<Finding> excuse_for_absence(std::string_view path, const Located& now, const Then& then,
                                          Context& context);

/// The commit after `then` that brought a path which exists now; null if it is not committed.
const git::Commit* arrival_of(const std::string& path, const Then& then, Context& context);

}  // namespace carry::check
