#pragma once

#include <string_view>
#include <vector>

#include "carry/base/span.hpp"

namespace carry::read {

/// Where front matter lies, found without parsing it.
struct Fences {
  Span whole;  ///< With both fences and the last line end; empty if there is no front matter.
  Span yaml;
  Span ours;                        ///< The `carry:` key with all that is under it.
  std::vector<Span> foreign_lines;  ///< The other keys' lines, without their line ends.
  bool is_unclosed = false;         ///< It opens with `carry:` and never ends.
};

/// Tells front matter from a note that merely starts with a horizontal rule.
Fences find_fences(std::string_view text);

}  // namespace carry::read
