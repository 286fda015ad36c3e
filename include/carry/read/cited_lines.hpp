#pragma once

#include <string>
#include <vector>

#include "carry/read/note.hpp"

namespace carry::read {

/// Both ends are included, and count from 1.
struct LineRange {
  size_t first = 0;
  size_t last = 0;

  size_t size() const { return last - first + 1; }
  bool operator==(const LineRange&) const = default;
};

/// `a.py:12-20`, "line 12 of a.py".
struct CitedLines {
  Span span;
  size_t token = 0;
  std::string path;
  LineRange lines;
  bool is_rough = false;   ///< After "about" or "~".
  bool is_linked = false;  ///< It is the label of a link that cites the lines again.
};

std::vector<CitedLines> cited_lines(const Note& note, const Sentence& sentence);

}  // namespace carry::read
