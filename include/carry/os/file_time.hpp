#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "carry/base/result.hpp"

namespace carry::os {

/// Sets a file's modification time, in seconds since the epoch. Follows a link.
Result<> set_modified(const std::string& path, int64_t time);

/// When a file or link last changed in any way, in nanoseconds. Unlike the modification time, no program
/// can set it. Nothing if the path does not exist.
std::optional<int64_t> change_time(const std::string& path);

}  // namespace carry::os
