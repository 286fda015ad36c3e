#pragma once

#include <string>
#include <vector>

#include "brief/passages.hpp"

namespace carry::brief {

/// The bytes that `fitted_passages` needs to show every passage up to a rank.
size_t room_for(const std::vector<Passage>& passages, Passage::Rank least);

/// As much of a note as fits in `room` bytes, in its own order, and then what was left out. Flagged lines
/// and next steps come first, and neither can crowd the other out.
std::string fitted_passages(const std::vector<Passage>& passages, size_t room);

/// Line numbers as "3, 7-12, 20", naming at most `most` runs. Each pair is a run's first and last line.
std::string line_runs(const std::vector<std::pair<size_t, size_t>>& runs, size_t most);

}  // namespace carry::brief
