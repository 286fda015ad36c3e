#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::project {

/// The cells of one line of delimited text, or of several where a quoted cell spans them.
struct Record {
  std::vector<std::string> cells;  ///< None for an empty line.
  size_t line = 0;

  /// How many cells are not blank.
  size_t filled() const;
};

/// Splits CSV and its like. The separator is the one that a first line `sep=;` names, or else the one that
/// gives most records one width.
Result<std::vector<Record>> read_records(std::string_view text);

}  // namespace carry::project
