#pragma once

#include <optional>
#include <string_view>

namespace carry::check::line_kind {

/// Both ends are included, and count from 1.
struct Lines {
  size_t first = 0;
  size_t last = 0;

  size_t size() const { return last - first + 1; }
  bool operator==(const Lines&) const = default;
};

struct Followed {
  std::optional<Lines> lines;  ///< Nothing if they are gone.
  bool is_replaced = false;    ///< They are gone, and other lines stand where they stood.
};

/// Where lines of one text are in a later one. An edited line is followed if it is still recognisable.
Followed follow(std::string_view before, std::string_view after, Lines lines);

}  // namespace carry::check::line_kind
