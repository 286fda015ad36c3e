#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "carry/base/text.hpp"

namespace carry::restart {

/// "a, b, c, d, e and 2 more".
inline std::string some_of(std::vector<std::string> items) {
  constexpr size_t shown = 5;
  if (items.size() <= shown) return join(items, ", ");
  const size_t more = items.size() - shown;
  items.resize(shown);
  return fmt::format("{} and {} more", join(items, ", "), more);
}

}  // namespace carry::restart
