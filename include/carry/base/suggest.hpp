#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace carry {

/// The known name that is a slip of the keyboard away; null if none is.
const std::string* nearest_name(std::string_view name, const std::vector<std::string>& known);

/// What follows the complaint about a name that is not among the known ones: "did you mean `load`?" if one
/// is a slip of the keyboard away, else "expected one of: status, load".
std::string suggest(std::string_view name, const std::vector<std::string>& known);

}  // namespace carry
