#pragma once

#include <string>
#include <vector>

#include "carry/brief/gather.hpp"

// The parts of the briefing that follow the carry.
namespace carry::brief {

struct BriefingList {
  std::string title;
  std::vector<std::string> items;  ///< The most pressing first.
  size_t unlisted = 0;             ///< How many more there are.
  std::string command;             ///< What shows them all.
  size_t share = 0;                ///< The bytes that it gets before the carry's lesser lines get any.
  bool can_wait = false;           ///< It gets its share only if the whole carry fits.

  /// At most `room` bytes, saying how many items were left out; empty if it has none or nothing fits.
  std::string text(size_t room) const;
};

/// `shown` is the carry if its text is in the briefing, and else null.
std::vector<BriefingList> briefing_lists(const Briefing& gathered, const check::NoteReport* shown);

/// "\n== Title ==\n"
std::string section_title(std::string_view title);

}  // namespace carry::brief
