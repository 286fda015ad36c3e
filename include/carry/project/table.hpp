#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::project {

/// A test of one cell in each row.
struct RowTest {
  enum class Sense { is, is_not, above, below, at_least, at_most };
  std::string column;
  std::string value;  ///< Empty for a blank cell.
  Sense sense = Sense::is;

  bool operator==(const RowTest&) const = default;
};

/// The tests that a row must all pass.
using Where = std::vector<RowTest>;

/// A table, indexed for counting. Names and values are kept as `cell_key` gives them.
struct Table {
  using Column = std::map<std::string, std::vector<size_t>>;  ///< The rows of each value; none for blanks.

  std::string name;  ///< The key that holds it in a JSON object; else empty.
  size_t rows = 0;
  std::string first_column;  ///< Its name is often what a row is called. Empty for JSON, which has no order.
  std::map<std::string, Column> columns;
  /// The rows with more cells than the header, which may stand in the wrong columns, and their lines.
  std::map<size_t, size_t> overlong_rows;

  /// Puts a cell into the last row.
  void set(std::string_view column, std::string_view value);
  /// How many rows pass. Fails if a column is not there, or if a row's cells seem to have slipped out of it.
  Result<size_t> count(const Where& where) const;
  /// The cells of a column in the rows that pass, without blanks, equal ones together.
  Result<std::vector<std::string_view>> cells(const std::string& column, const Where& where) const;
};

/// What is compared of a cell: letter case, spaces around it, a final full stop, the form of its accents and
/// the spelling of its number make no difference.
std::string cell_key(std::string_view text);

/// The amount in a cell, given as its key: "-1.5", "$12", "40%".
std::optional<double> amount_in(std::string_view key);
/// Whether a cell's key only says that it has no value: "n/a", "null".
bool is_placeholder(std::string_view key);

/// Whether the name is that of a CSV, TSV, JSON or JSON Lines file.
bool is_data_file(std::string_view path);

/// The tables in a file's bytes, the one with most rows first; never none. An error names the line and cause.
Result<std::vector<Table>> read_tables(std::string_view path, std::string_view bytes);

/// CSV and its like, as spreadsheets and people save them. The separator is found; a title above the header,
/// a row of units, empty rows, a repeated header and a closing total are no data. Fails where a line may or
/// may not be a row.
Result<Table> read_delimited(std::string_view text);

/// A list, the lists in an object, or one value a line. Comments, final commas and NaN are let pass.
Result<std::vector<Table>> read_json(std::string_view text, bool one_per_line);

}  // namespace carry::project
