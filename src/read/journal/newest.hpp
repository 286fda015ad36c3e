#pragma once

#include <vector>

#include "read/journal/stamp.hpp"

namespace carry::read {

/// Which of a journal's entries may be its newest: one, or several where that is in doubt. The stamps are in
/// the order of the text, and `written_last` says of each whether it is among the last that were added.
std::vector<bool> newest_entries(const std::vector<Stamp>& stamps, const std::vector<bool>& written_last);

/// The first reading of `Stamp::dates` that is possible for every entry; 0 if none is.
size_t likely_reading(const std::vector<Stamp>& stamps);

}  // namespace carry::read
