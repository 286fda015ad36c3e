#pragma once

#include <array>
#include <optional>
#include <string>

#include "carry/read/note.hpp"

namespace carry::read {

struct Date {
  size_t year = 0;  ///< 0 if none is written.
  size_t month = 0;
  size_t day = 0;

  explicit operator bool() const { return month > 0; }
  auto operator<=>(const Date&) const = default;
};

/// The date, time or number that heads a journal's entry.
struct Stamp {
  size_t block = 0;
  /// Read with the day first, with the month first and with the year first: "03/04/05" is three dates. One
  /// that is impossible is empty, and a spelling that leaves no doubt gives the same date each time.
  std::array<Date, 3> dates;
  std::optional<size_t> seconds;  ///< Since midnight.
  bool may_be_afternoon = false;  ///< "2:15", with no AM or PM and no leading zero.
  size_t number = 0;              ///< Of "Session 12".
  bool leads = false;             ///< The stamp is what the line is about.
  bool is_title = false;          ///< A line of plain text that heads the lines after it.
  bool may_plan = false;          ///< "Day 3" heads a plan as often as a journal.

  /// In that reading if it is possible, else in another; empty if there is no date.
  Date date(size_t reading = 0) const;
};

std::optional<Stamp> stamp_of(const Note& note, const Sentence& sentence);

/// A heading by its markup, and not a line in bold or capitals.
bool is_formal_heading(const Block& block);

}  // namespace carry::read
