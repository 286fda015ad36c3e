#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/read/note.hpp"
#include "carry/read/trackers.hpp"

namespace carry::read {

/// A stretch of a block's source in one style.
struct Run {
  enum class Type { text, code, destination };
  Type type = Type::text;
  Span span;
  std::string destination;  ///< Where the source does not spell it out in `span`.
  size_t cell = 0;
  bool strong = false;
  bool struck = false;
  bool in_link = false;
  bool starts_line = false;  ///< It follows a line break within its block.
};

/// A block as the markup gives it, before its words are read.
struct RawBlock {
  Block::Type type = Block::Type::paragraph;
  size_t level = 0;
  Box box = Box::none;
  std::optional<size_t> parent;  ///< The item around it. Indexes the same list of raw blocks.
  std::optional<size_t> header;
  std::string fence;
  std::vector<Run> runs;    ///< Never empty.
  bool opens_group = true;  ///< The first block of its paragraph, list, table or fence.
  std::string task_id;      ///< Where a tracker's data gives one that the words do not.
};

std::vector<RawBlock> read_markdown(std::string_view markup);

/// The entries of a harness's JSON or JSON Lines list, as items with boxes. A tracker has its own status
/// words.
std::vector<RawBlock> read_task_list(std::string_view json, const Tracker* tracker);

}  // namespace carry::read
