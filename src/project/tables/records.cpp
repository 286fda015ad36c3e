#include "project/tables/records.hpp"

#include <csv.h>

#include <algorithm>
#include <map>

#include "carry/base/text.hpp"

namespace carry::project {
namespace {

constexpr size_t most_cells_and_lines = 2'000'000;

struct ParsedRecords {
  std::vector<Record> records;
  Record open{.line = 1};
  size_t line = 1;
  size_t size = 0;  ///< In cells and lines; those past the limit are not kept.
  bool is_well_formed = false;
};

void take_cell(void* bytes, size_t size, void* state) {
  auto& parsed = *static_cast<ParsedRecords*>(state);
  const std::string_view cell(static_cast<const char*>(bytes), size);
  parsed.line += static_cast<size_t>(std::ranges::count(cell, '\n'));
  if (++parsed.size <= most_cells_and_lines) parsed.open.cells.emplace_back(cell);
}

void end_record(int /*terminator*/, void* state) {
  auto& parsed = *static_cast<ParsedRecords*>(state);
  if (++parsed.size <= most_cells_and_lines) parsed.records.push_back(std::move(parsed.open));
  parsed.open = {.line = ++parsed.line};
}

ParsedRecords parse_records(std::string_view text, char separator, bool is_strict) {
  ParsedRecords parsed;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | (is_strict ? CSV_STRICT | CSV_STRICT_FINI : 0));
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  parsed.is_well_formed =
      csv_parse(&parser, text.data(), text.size(), take_cell, end_record, &parsed) == text.size() &&
      csv_fini(&parser, take_cell, end_record, &parsed) == 0;
  csv_free(&parser);
  return parsed;
}

/// A comma comes last, as it is also a decimal mark.
char find_separator(std::string_view text) {
  constexpr size_t sample_bytes = 32'000;
  char best = ',';
  size_t most_alike = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    std::map<size_t, size_t> widths;
    for (const Record& record : parse_records(text.substr(0, sample_bytes), separator, false).records) {
      if (record.cells.size() < 2 || ++widths[record.cells.size()] <= most_alike) continue;
      most_alike = widths[record.cells.size()];
      best = separator;
    }
  }
  return best;
}

}  // namespace

size_t Record::filled() const {
  return static_cast<size_t>(
      std::ranges::count_if(cells, [](const std::string& cell) { return !trim(cell).empty(); }));
}

Result<std::vector<Record>> read_records(std::string_view text) {
  std::string lines = replace_all(text, "\r\n", "\n") + '\n';
  std::ranges::replace(lines, '\r', '\n');
  const bool names_separator = ascii_lower(lines.substr(0, 4)) == "sep=";
  const char separator = names_separator ? lines[4] : find_separator(lines);
  if (names_separator) lines.erase(0, lines.find('\n'));
  ParsedRecords parsed = parse_records(lines, separator, true);
  if (!parsed.is_well_formed) {
    // A stray quote, as in `5" disk`, does no harm unless it swallows a line end.
    parsed = parse_records(lines, separator, false);
    for (const Record& record : parsed.records) {
      if (std::ranges::any_of(record.cells, [](const std::string& cell) { return contains(cell, "\n"); }))
        return fail("the quote on line {} is never closed", record.line);
    }
  }
  if (parsed.size > most_cells_and_lines)
    return fail("it is above the limit of {} cells and lines", most_cells_and_lines);
  return std::move(parsed.records);
}

}  // namespace carry::project
