#pragma once

#include <vector>

#include "carry/project/measure.hpp"
#include "carry/read/qualifiers.hpp"

// Reads a figure's words against a table's own columns and values: "2 of the 10 shop pages failed", "3 rows
// have no reviewer", "the mean latency is 180 ms".
namespace carry::project {

struct TableQuery {
  std::vector<Measure> measures;  ///< What the figure, or a ratio's part, may be.
  std::vector<Measure> wholes;    ///< What a ratio's whole may be.
  size_t words_understood = 0;
  bool is_certain = false;  ///< There is one measure, and it explains every word.
};

/// Whether the words ask for a sum, a mean, a median or an extreme, whose figure may have a unit and
/// decimals.
bool asks_for_statistic(const read::Figure& figure);

/// The figure is one of the sheet's, and the table is in the file at `path`.
TableQuery query_table(const read::Figure& figure, const read::Sheet& sheet, const Table& table,
                       const std::string& path);

}  // namespace carry::project
