#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::os {

/// Sets a file's modification time, in seconds since the epoch. Follows a link.
Result<> set_modified(const std::string& path, int64_t time);

/// When a file or link last changed in any way, in nanoseconds. Unlike the modification time, no program
/// can set it. Nothing if the path does not exist.
std::optional<int64_t> change_time(const std::string& path);
/// The same for many paths below a folder, on all cores. It is quickest if they are sorted.
std::vector<std::optional<int64_t>> change_times(const std::string& root,
                                                 std::span<const std::string_view> paths);

}  // namespace carry::os
