#pragma once

#include <optional>
#include <string_view>

#include "carry/read/cited_lines.hpp"

namespace carry::project {

struct Followed {
  std::optional<read::LineRange> lines;  ///< Nothing if they are gone.
  bool is_replaced = false;              ///< They are gone, and other lines stand where they stood.
};

/// Where lines of one text are in a later one. An edited line is followed if it is still recognisable.
Followed follow_lines(std::string_view before, std::string_view after, read::LineRange lines);

}  // namespace carry::project
