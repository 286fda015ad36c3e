#include <algorithm>
#include <set>
#include <span>

#include "carry/base/text.hpp"
#include "carry/project/table.hpp"
#include "carry/read/note.hpp"
#include "carry/read/number.hpp"
#include "project/tables/records.hpp"

// Tells a table's rows from what people and exports put around them. Where that is in doubt, there is no
// count.
namespace carry::project {
namespace {

using Cells = std::vector<std::string>;
using Records = std::span<const Record>;

/// How many records are looked at to find the header, and to learn what a row looks like.
constexpr size_t sample_size = 30;
/// How many of the last records may be a footer.
constexpr size_t longest_footer = 6;

bool is_numeric(std::string_view cell) {
  return std::ranges::any_of(cell, is_digit) &&
         cell.find_first_not_of("0123456789.,-+% ") == std::string_view::npos;
}

bool has_number(const Record& record) {
  return std::ranges::any_of(record.cells, is_numeric);
}

/// The first cell that is not blank.
Cells::const_iterator label_of(const Record& record) {
  return std::ranges::find_if(record.cells, [](const std::string& cell) { return !trim(cell).empty(); });
}

bool repeats_a_name(const Record& record) {
  return std::set<std::string>(record.cells.begin(), record.cells.end()).size() < record.filled();
}

bool is_comment(const Record& record) {
  return record.cells.front().starts_with("# ") && record.cells.front().size() > 2 &&
         (record.filled() == 1 || contains(record.cells.front().substr(2), " "));
}

/// Whether an empty line stands between the two.
bool stand_apart(const Record& above, const Record& below) {
  size_t last_line = above.line;
  for (const std::string& cell : above.cells)
    last_line += static_cast<size_t>(std::ranges::count(cell, '\n'));
  return below.line > last_line + 1;
}

/// The header is the first record that is as full as the data and is not a title, a detail or a group row.
Result<size_t> find_header(Records records) {
  std::vector<size_t> widths;
  for (const Record& record : records) widths.push_back(record.filled());
  std::ranges::sort(widths);
  const size_t usual = widths[widths.size() / 2];
  const Record* unexplained = nullptr;
  for (size_t i = 0; i + 1 < records.size(); ++i) {
    const Record& record = records[i];
    const Record& below = records[i + 1];
    // A frame's index column has no name.
    const bool has_index =
        record.cells.front().empty() && record.filled() + 1 == record.cells.size() && has_number(below);
    const bool is_full = record.filled() + (has_index ? 1 : 0) >= usual;
    const bool is_group_row = repeats_a_name(record) && !repeats_a_name(below) && !has_number(below);
    const bool is_set_off = stand_apart(record, below) && (!is_full || (usual == 1 && i == 0));
    if (is_set_off) unexplained = nullptr;
    if (is_set_off || is_group_row || record.cells.front().ends_with(':')) continue;
    if (is_full && unexplained != nullptr)
      return fail("either line {} or line {} may be its header", unexplained->line, record.line);
    if (is_full) return i;
    if (record.filled() > 1) unexplained = &record;
  }
  return 0;
}

/// Units have no digits, leave text columns blank or come in brackets, and stand above numbers.
bool holds_units(const Cells& record, const Cells& below) {
  bool is_above_number = false;
  for (size_t i = 0; i < record.size(); ++i) {
    if (record[i].empty()) continue;
    const bool is_bracketed = record[i] == "-" || record[i].starts_with('(') || record[i].starts_with('[');
    if (is_numeric(record[i]) || !(is_bracketed || (i < below.size() && is_numeric(below[i])))) return false;
    is_above_number = true;
  }
  return is_above_number;
}

/// A table has no language of its own, so a label is read in each that its letters allow.
bool opens_with(std::string_view label, Cue cue) {
  constexpr size_t longest_label = 40;
  const std::string start = shortened(label, longest_label);
  const std::string_view languages =
      std::ranges::all_of(start, is_ascii) ? "en de fr es pt" : "fr es pt ru zh ja ko";
  return std::ranges::any_of(split(languages, ' '), [&](std::string_view language) {
    return read::read_sentence(start, language).starting_at(cue, 0) != nullptr;
  });
}

/// "Total,,1204.5", "Average,180".
bool is_summary(const Record& record) {
  const auto label = label_of(record);
  const auto is_amount = [](const std::string& cell) { return cell.empty() || is_numeric(cell); };
  return std::all_of(label + 1, record.cells.end(), is_amount) && std::ranges::none_of(*label, is_digit) &&
         opens_with(*label, "table_summary"_cue);
}

/// Whether the cell is a number, a phrase or a word where no row has one.
bool is_unlike_column(const std::string& cell, size_t column, Records rows) {
  const auto shape = [](const std::string& text) {
    return std::pair{is_digit(text[0]), contains(text, " ")};
  };
  return !cell.empty() && std::ranges::none_of(rows, [&](const Record& row) {
    return column < row.cells.size() && !row.cells[column].empty() && shape(row.cells[column]) == shape(cell);
  });
}

/// No one sign tells a footer from a row that was typed in later, but two together leave it in doubt.
bool may_be_footer(const Record& record, Records rows_above) {
  const Records sample = rows_above.first(std::min(rows_above.size(), sample_size));
  const bool is_set_off =
      stand_apart(rows_above.back(), record) && (sample.size() < 2 || !stand_apart(sample[0], sample[1]));
  const bool is_sparse =
      std::ranges::all_of(sample, [&](const Record& row) { return row.filled() > record.filled(); });
  bool is_unlike = false;
  for (size_t i = 0; i < record.cells.size(); ++i) is_unlike |= is_unlike_column(record.cells[i], i, sample);
  const int signs = (is_set_off ? 1 : 0) + (is_sparse ? 1 : 0) + (is_unlike ? 1 : 0);
  const std::string& label = *label_of(record);
  return signs > 1 || (signs == 1 && (label.ends_with(':') || opens_with(label, "table_footer"_cue)));
}

/// How many of the header's names the record has, anywhere and in their own places.
std::pair<size_t, size_t> names_in(const Record& record, const Cells& names) {
  std::pair<size_t, size_t> found;
  for (size_t i = 0; i < record.cells.size(); ++i) {
    // Joined files each bring their byte order mark.
    const std::string cell = ascii_lower(replace_all(record.cells[i], "\xEF\xBB\xBF", ""));
    if (cell.empty()) continue;
    if (std::ranges::find(names, cell) != names.end()) ++found.first;
    if (i < names.size() && names[i] == cell) ++found.second;
  }
  return found;
}

/// Whether the record at an index below the header is a row.
Result<bool> is_row(Records body, size_t index, const Record& header, const Cells& names) {
  const Record& record = body[index];
  const auto [named, named_in_place] = names_in(record, names);
  if (named_in_place == header.filled() && record.filled() == named_in_place) return false;
  const bool runs_into_header =
      record.cells.size() > names.size() && named > 0 && named + 1 >= header.filled();
  if (named > 1 || runs_into_header) return fail("line {} may be the header of another table", record.line);
  if (index == 0 && body.size() > 1 && holds_units(record.cells, body[1].cells)) return false;
  const bool is_near_end = index + longest_footer >= body.size();
  const bool is_set_off = index > 0 && stand_apart(body[index - 1], record);
  if ((is_near_end || contains(ascii_lower(*label_of(record)), "total")) && is_summary(record)) {
    if (std::ranges::all_of(body.subspan(index + 1), is_summary)) return false;
    return fail("line {} may be a row or a subtotal", record.line);
  }
  if (record.cells.size() == 1 && header.filled() > 1)
    return fail("line {} has one cell where the header has {}", record.line, header.filled());
  if (index > 0 && (is_near_end || is_set_off) && may_be_footer(record, body.first(index)))
    return fail("line {} may be a row or a footer", record.line);
  return true;
}

/// "100,5" shows that the table's commas are decimal marks, so that its "1.200" is a thousand and more.
bool has_decimal_commas(Records body) {
  return std::ranges::any_of(body, [](const Record& record) {
    return std::ranges::any_of(record.cells, [](const std::string& cell) {
      const auto number = contains(cell, ",") ? read::read_number(cell, 0, false) : std::nullopt;
      return number && number->span.end == cell.size() && number->point == ',';
    });
  });
}

std::string with_decimal_point(const std::string& cell) {
  const size_t sign = cell.starts_with('-') ? 1 : 0;
  const auto number = read::read_number(cell, sign, true);
  if (!number || number->span.end != cell.size()) return cell;
  return fmt::format("{}{:.{}f}", cell.substr(0, sign), number->value, number->decimals);
}

}  // namespace

Result<Table> read_delimited(std::string_view text) {
  constexpr size_t most_columns = 1000;
  auto records = read_records(text);
  if (!records) return fail(records.error());
  std::erase_if(*records, [](const Record& record) { return record.filled() == 0 || is_comment(record); });
  if (records->empty()) return fail("it is empty");
  const auto top = find_header(Records(*records).first(std::min(records->size(), sample_size)));
  if (!top) return fail(top.error());
  const Record& header = (*records)[*top];
  if (header.cells.size() > most_columns) return fail("it is above the limit of {} columns", most_columns);
  Table table{.first_column = cell_key(header.cells.front())};
  Cells names;
  for (const std::string& name : header.cells) {
    names.push_back(ascii_lower(name));
    if (!name.empty()) table.columns[cell_key(name)];
  }
  const Records body = Records(*records).subspan(*top + 1);
  const bool needs_points = has_decimal_commas(body);
  for (size_t index = 0; index < body.size(); ++index) {
    const auto is_data = is_row(body, index, header, names);
    if (!is_data) return fail(is_data.error());
    if (!*is_data) continue;
    const Cells& cells = body[index].cells;
    ++table.rows;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (i < names.size() && !names[i].empty())
        table.set(names[i], needs_points ? with_decimal_point(cells[i]) : cells[i]);
      if (i >= names.size() && !cells[i].empty()) table.overlong_rows[table.rows] = body[index].line;
    }
  }
  return table;
}

}  // namespace carry::project
