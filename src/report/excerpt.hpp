#pragma once

#include <string>

#include "carry/read/note.hpp"

namespace carry::report {

/// The first line of a span, fit to show on a terminal.
struct Excerpt {
  std::string text;
  size_t mark_column = 0;  ///< Terminal columns before the span.
  size_t mark_width = 1;
};

/// A line wider than `width` is cut to a window around the span, with "…" at each cut.
Excerpt excerpt_of(const read::Note& note, Span span, size_t width);

}  // namespace carry::report
