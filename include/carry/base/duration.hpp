#pragma once

#include <chrono>
#include <string_view>

#include "carry/base/result.hpp"

namespace carry {

/// "500ms", "2s", "1.5h", "1h30m", "2d"; a bare number is seconds.
Result<std::chrono::milliseconds> parse_duration(std::string_view text);

}  // namespace carry
