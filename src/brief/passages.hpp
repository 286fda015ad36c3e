#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/claim.hpp"
#include "carry/read/note.hpp"

namespace carry::brief {

/// Lines of a note that are shown together or not at all, corrected and numbered.
struct Passage {
  /// Who gets room first. History gets none: it is not checked, and later entries replace it.
  enum class Rank { proven, suspect, ahead, other, settled, history };
  Rank rank = Rank::other;
  size_t first_line = 0;
  size_t last_line = 0;
  std::string text;
  std::string abridged;  ///< With long stretches between corrections left out.
  bool is_heading = false;
  bool is_unchecked = false;
  std::vector<size_t> context;  ///< The passages that it needs above it: headings, parents, a table's header.
};

/// Each line starts with its number and "|", or "?" if it is in a block that starts on an `unchecked` line.
std::vector<Passage> passages_of(const read::Note& note, const std::vector<check::Checked>& claims,
                                 const std::vector<size_t>& unchecked);

/// Lines without control codes, each with its line end. Tabs stay.
std::string printable_lines(std::string_view text);

}  // namespace carry::brief
