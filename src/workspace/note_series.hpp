#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

// Notes whose paths differ only by a date or a session's number, and by what follows that.
namespace carry::workspace {

/// A note's place in its series. "03-04-2026" has two readings, so there are two orders.
struct SeriesPlace {
  std::string series;
  std::vector<unsigned long> day_first;  ///< Empty if the path has no date or number.
  std::vector<unsigned long> month_first;

  bool is_numbered() const { return !day_first.empty(); }
};
SeriesPlace series_place(std::string_view path);

/// Leaves the newest of each series. Where names and history leave that in doubt, all candidates stay.
void keep_newest_of_each_series(git::Repository& repository, git::Snapshot& files,
                                std::vector<std::string>& paths);

}  // namespace carry::workspace
