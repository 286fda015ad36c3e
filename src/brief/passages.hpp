#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/check/report.hpp"

namespace carry::brief {

/// Lines of a note that are shown together or not at all, numbered and with remarks.
struct Passage {
  /// Who gets room first. History gets none: it is not checked, and later entries replace it.
  enum class Rank { proven, suspect, ahead, other, settled, history };
  Rank rank = Rank::other;
  size_t first_line = 0;
  size_t last_line = 0;
  std::string text;
  bool is_cut = false;  ///< It alone would crowd the rest out, so stretches of it are left out.
  bool is_heading = false;
  std::vector<size_t> context;  ///< The passages that it needs above it: headings, parents, a table's header.
};

// What follows a line's number.
inline constexpr std::string_view unchecked_mark = "|";
inline constexpr std::string_view verified_mark = "✓";
inline constexpr std::string_view suspect_mark = "?";
inline constexpr std::string_view untrue_mark = "✗";

/// `report` is the check of that note, or null if there was none.
std::vector<Passage> passages_of(const read::Note& note, const check::NoteReport* report);

/// Lines without control codes, each with its line end. Tabs stay.
std::string printable_lines(std::string_view text);

}  // namespace carry::brief
