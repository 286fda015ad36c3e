#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace carry::workspace {

/// Where a line stood in an earlier version.
struct LineSource {
  uint32_t line = 0;     ///< From 1; 0 if the line is new.
  bool is_same = false;  ///< Apart from white space; otherwise it was reworded.
};

/// For each of the newer lines, its source among the older ones, wherever it has moved. Linear in both.
std::vector<LineSource> match_lines(const std::vector<std::string_view>& newer,
                                    const std::vector<std::string_view>& older);

}  // namespace carry::workspace
