#pragma once

#include <string_view>
#include <vector>

#include "carry/read/trackers.hpp"
#include "read/markdown.hpp"

// Each format's tasks become items with boxes, which every later stage already understands.
namespace carry::read {

/// The entries of a YAML file that maps tasks to their statuses.
Result<std::vector<RawBlock>> read_status_map(std::string_view yaml, std::string_view path,
                                              const Tracker& tracker);

/// In a file that is one task, gives its title the box that its status stands for.
void make_title_a_task(std::string_view text, std::string_view path, const Tracker& tracker,
                       std::vector<RawBlock>& blocks);

/// The tasks of a note that was laid out from those blocks.
std::vector<TrackedTask> find_tasks(const Note& note, const std::vector<RawBlock>& raw_blocks,
                                    const Tracker& tracker);

}  // namespace carry::read
