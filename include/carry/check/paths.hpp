#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/project/locator.hpp"
#include "carry/read/path.hpp"

// How every kind finds a note's path in a tree.
namespace carry::check {

using project::Located;

/// Tries the note's folder, the root, then a unique suffix.
Located locate(std::string_view path, git::Snapshot& files, Context& context);

/// The files that a glob matches, looked for in the same order.
std::vector<std::string> expand_glob(std::string_view glob, git::Snapshot& files, Context& context);

}  // namespace carry::check
