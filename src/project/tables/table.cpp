#include "carry/project/table.hpp"

#include <algorithm>
#include <cstdlib>

#include "carry/base/path.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/read/note.hpp"
#include "carry/read/number.hpp"
#include "carry/text/encoding.hpp"

namespace carry::project {
namespace {

std::string without_wide_forms(std::string_view text) {
  constexpr char32_t wide_offset = 0xFEE0;
  std::string narrow;
  for (size_t offset = 0; offset < text.size();) {
    char32_t c = next_code_point(text, offset);
    if (c > 0xFF00 && c < 0xFF5F) c -= wide_offset;
    append_code_point(narrow, c == 0xA0 || c == 0x3000 ? ' ' : c);
  }
  return narrow;
}

std::optional<double> cell_number(const std::string& text) {
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  if (const auto number = read::read_number(text, 0, false); number && number->span.end == text.size()) {
    return number->value;
  }
  if (!contains(text, "e") || text.find_first_not_of("0123456789.e+-") != std::string::npos)
    return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' && value < 1e15 ? std::optional(value) : std::nullopt;
}

/// Text copied from a chat often keeps its code fence. The lines stay, so that errors name the right one.
std::string without_fence(std::string text) {
  if (!trim(text).starts_with("```")) return text;
  for (const size_t fence : {text.rfind("```"), text.find("```")}) {
    if (fence < text.size()) text.erase(fence, text.find_first_of("\r\n", fence) - fence);
  }
  return text;
}

std::vector<std::string> cells_of(const read::Note& page, const read::Block& row) {
  std::vector<std::string> cells;
  for (size_t i = row.first_sentence; i < row.end_sentence; ++i) {
    for (const read::Token& token : page.sentences[i].tokens) {
      cells.resize(std::max(cells.size(), token.cell + 1));
      cells[token.cell] += token.text + ' ';
    }
  }
  return cells;
}

Result<std::vector<Table>> read_markdown_tables(std::string_view path, std::string_view bytes) {
  const auto page = read::parse(bytes, path);
  if (!page) return fail(page.error());
  std::vector<Table> tables;
  std::vector<std::string> header;
  for (const read::Block& block : page->blocks) {
    if (block.type == read::Block::Type::table_header) {
      header = cells_of(*page, block);
      tables.push_back({.first_column = header.empty() ? "" : cell_key(header.front())});
    } else if (block.type == read::Block::Type::row && !tables.empty()) {
      ++tables.back().rows;
      const auto cells = cells_of(*page, block);
      for (size_t i = 0; i < std::min(cells.size(), header.size()); ++i)
        tables.back().set(header[i], cells[i]);
    }
  }
  if (tables.empty()) return fail("it holds no table");
  return tables;
}

Result<std::vector<Table>> read_by_format(std::string_view path, std::string_view bytes) {
  const std::string format = ascii_lower(extension(path));
  if (is_binary(bytes) && !is_data_file(path)) return fail("it is not text; export it as CSV");
  if (is_one_of(format, "md markdown mdx")) return read_markdown_tables(path, bytes);
  const std::string text = without_fence(decode(bytes));
  if (is_one_of(format, "json jsonc jsonl ndjson")) return read_json(text, is_one_of(format, "jsonl ndjson"));
  auto table = read_delimited(text);
  if (!table) return fail(table.error());
  return std::vector<Table>{std::move(*table)};
}

Result<const Table::Column*> column_of(const Table& table, const std::string& heading) {
  const auto column = table.columns.find(cell_key(heading));
  if (column == table.columns.end()) {
    std::vector<std::string> known;
    for (const auto& entry : table.columns) known.push_back(entry.first);
    return fail("it has no column `{}`; {}", shortened(heading, 60), suggest(heading, known));
  }
  for (const auto& [cell, holders] : column->second) {
    if (std::ranges::all_of(holders, [&](size_t row) { return table.overlong_rows.contains(row); }))
      return fail("line {} has more cells than the header", table.overlong_rows.at(holders.front()));
  }
  return &column->second;
}

bool passes(const std::string& cell, RowTest::Sense sense, const std::string& wanted) {
  using enum RowTest::Sense;
  if (sense == is || sense == is_not) return (cell == wanted) == (sense == is);
  const auto amount = amount_in(cell);
  const auto limit = amount_in(wanted);
  if (!amount || !limit) return false;
  if (*amount == *limit) return sense == at_least || sense == at_most;
  return (*amount > *limit) == (sense == above || sense == at_least);
}

/// By row, from 1.
Result<std::vector<bool>> rows_passing(const Table& table, const Where& where) {
  std::vector<bool> all(table.rows + 1, true);
  all[0] = false;
  if (table.rows == 0 && table.columns.empty()) return all;
  for (const RowTest& test : where) {
    const auto column = column_of(table, test.column);
    if (!column) return fail(column.error());
    const std::string wanted = cell_key(test.value);
    // Blanks are not listed, so a row counts as blank unless some value lists it.
    std::vector<bool> own(all.size(), passes("", test.sense, wanted));
    for (const auto& [cell, holders] : **column) {
      const bool does_pass = passes(cell, test.sense, wanted);
      for (const size_t row : holders) own[row] = does_pass;
    }
    for (size_t row = 0; row < all.size(); ++row) all[row] = all[row] && own[row];
  }
  return all;
}

}  // namespace

std::string cell_key(std::string_view text) {
  const bool is_simple = std::ranges::all_of(text, [](char c) { return is_ascii(c) && c >= ' '; });
  std::string key(trim(is_simple ? ascii_lower(text) : folded(without_wide_forms(printable(text)))));
  if (key.size() > 1 && key.back() == '.') key.pop_back();
  const auto number = cell_number(key);
  return number ? fmt::format("{}", *number) : key;
}

void Table::set(std::string_view column, std::string_view value) {
  Column& cells = columns[cell_key(column)];
  const std::string key = cell_key(value);
  if (key.empty()) return;
  auto& holders = cells[key];
  if (holders.empty() || holders.back() != rows) holders.push_back(rows);
}

Result<size_t> Table::count(const Where& where) const {
  return rows_passing(*this, where).map([](const std::vector<bool>& passing) {
    return static_cast<size_t>(std::count(passing.begin(), passing.end(), true));
  });
}

Result<std::vector<std::string_view>> Table::cells(const std::string& column, const Where& where) const {
  const auto passing = rows_passing(*this, where);
  if (!passing) return fail(passing.error());
  const auto all = column_of(*this, column);
  if (!all) return fail(all.error());
  std::vector<std::string_view> found;
  for (const auto& [cell, holders] : **all) {
    for (const size_t row : holders) {
      if ((*passing)[row]) found.emplace_back(cell);
    }
  }
  return found;
}

std::optional<double> amount_in(std::string_view key) {
  const bool is_negative = key.starts_with('-');
  for (const std::string_view sign : {"-", "+", "$", "€", "£", "¥"}) {
    if (key.starts_with(sign)) key.remove_prefix(sign.size());
  }
  if (key.ends_with('%')) key.remove_suffix(1);
  const auto amount = cell_number(std::string(trim(key)));
  return amount && is_negative ? -*amount : amount;
}

bool is_placeholder(std::string_view key) {
  return is_one_of(key, "n/a na nan null none nil - – —");
}

bool is_data_file(std::string_view path) {
  return is_one_of(ascii_lower(extension(path)), "csv tsv tab psv json jsonc jsonl ndjson");
}

Result<std::vector<Table>> read_tables(std::string_view path, std::string_view bytes) {
  auto tables = read_by_format(path, bytes);
  if (tables) std::ranges::stable_sort(*tables, std::greater{}, &Table::rows);
  return tables;
}

}  // namespace carry::project
