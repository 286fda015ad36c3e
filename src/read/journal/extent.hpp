#pragma once

#include <vector>

#include "read/journal/stamp.hpp"

namespace carry::read {

/// Whether a block lies in the section of a heading, or within an item or introducing line.
bool lies_under(const Note& note, size_t block, size_t top);

/// The text of each of a journal's entries. `titles` are the blocks of all plain lines that head one.
/// Standing text that follows an entry is left out, and is moved from under the entry's heading.
std::vector<Span> entry_spans(Note& note, const std::vector<Stamp>& stamps,
                              const std::vector<size_t>& titles);

}  // namespace carry::read
