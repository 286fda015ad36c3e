#pragma once

#include <optional>
#include <string>

#include "carry/check/context.hpp"

namespace carry::check::path_kind {

/// Whether the file at `path` has the heading that a link names. Nothing for a file that has no headings to
/// read.
std::optional<Finding> check_heading(const Claim& claim, const std::string& path, const std::string& anchor,
                                     const Then& then, Context& context);

}  // namespace carry::check::path_kind
