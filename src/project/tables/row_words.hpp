#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/project/table.hpp"
#include "carry/read/qualifiers.hpp"

namespace carry::project {

/// One of a table's columns, as a note may speak of it.
struct ColumnWords {
  const std::string* name = nullptr;
  const Table::Column* cells = nullptr;
  read::Stems stems;               ///< Of its name, without a unit.
  std::string unit;                ///< "ms" in latency_ms.
  std::optional<std::string> yes;  ///< The value that says yes, if it has only yes and no.
  bool is_numeric = false;
  bool is_category = false;  ///< It has few values, so a word may be one of them.
  bool is_key = false;       ///< Its values name the rows.

  bool is_named_by(const read::Qualifier& word) const { return read::shared(word.stems, stems) > 0; }
};

std::vector<ColumnWords> columns_of(const Table& table, const read::Note& note);

/// The words of a figure that pick rows out.
struct RowWords {
  /// For each such word, in the order of the text, the tests that it may stand for.
  std::vector<std::vector<RowTest>> tests;
  std::vector<read::Qualifier> rest;
  /// Whether words were dropped that only go on about the last test: "failed the accessibility check".
  bool has_dropped_words = false;
};

/// `limit` is the figure that the words lead up to, as in "3 pages take over 200 ms"; it may be null.
RowWords read_row_words(std::vector<read::Qualifier> words, const read::Figure* limit,
                        const std::vector<ColumnWords>& columns, const read::Note& note);

}  // namespace carry::project
