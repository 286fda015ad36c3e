#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/base/text.hpp"

namespace carry::git {

/// The fields in the output of a git command that was given -z.
inline std::vector<std::string> names_in(std::string_view output) {
  std::vector<std::string> names;
  for (const auto name : split(output, '\0')) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

}  // namespace carry::git
