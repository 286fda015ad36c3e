#include <algorithm>
#include <set>

#include "carry/base/text.hpp"
#include "carry/project/table.hpp"
#include "carry/read/note.hpp"

namespace carry::project {
namespace {

using Record = std::vector<std::string>;

/// How many records are looked at to find the separator and the header.
constexpr size_t sample_size = 30;

class RecordReader {
 public:
  RecordReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// Nothing at the end.
  std::optional<Record> next() {
    if (at_ >= text_.size()) return std::nullopt;
    Record record = {field()};
    while (at_ < text_.size() && text_[at_] == separator_) {
      ++at_;
      record.push_back(field());
    }
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    return record;
  }

  std::vector<Record> sample() {
    std::vector<Record> records;
    while (records.size() < sample_size && at_ < text_.size()) records.push_back(next().value_or(Record{}));
    return records;
  }

  /// The line of a quote that is never closed; 0 if there is none.
  size_t unclosed_line() const { return unclosed_line_; }

 private:
  std::string field() {
    std::string value;
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    if (at_ < text_.size() && text_[at_] == '"') read_quoted(value);
    const size_t begin = at_;
    while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    return std::string(trim(value.append(text_.substr(begin, at_ - begin))));
  }

  void read_quoted(std::string& value) {
    const size_t opening = at_;
    while (text_.substr(at_).starts_with('"')) {
      const size_t closing = text_.find('"', at_ + 1);
      if (closing == std::string_view::npos) {
        unclosed_line_ = static_cast<size_t>(std::ranges::count(text_.substr(0, opening), '\n')) + 1;
        at_ = text_.size();
        return;
      }
      if (at_ != opening) value += '"';
      value += text_.substr(at_ + 1, closing - at_ - 1);
      at_ = closing + 1;
    }
  }

  std::string_view text_;
  char separator_;
  size_t at_ = 0;
  size_t unclosed_line_ = 0;
};

size_t filled(const Record& record) {
  return record.size() - static_cast<size_t>(std::ranges::count(record, ""));
}

bool is_numeric(std::string_view cell) {
  return std::ranges::any_of(cell, is_digit) &&
         cell.find_first_not_of("0123456789.,-+% ") == std::string_view::npos;
}

/// The separator that gives most records one width. A comma comes last, as it is also a decimal mark.
char find_separator(std::string_view text) {
  char best = ',';
  size_t most_alike = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    std::map<size_t, size_t> widths;
    for (const Record& record : RecordReader(text, separator).sample()) {
      if (record.size() < 2 || ++widths[record.size()] <= most_alike) continue;
      most_alike = widths[record.size()];
      best = separator;
    }
  }
  return best;
}

bool repeats_a_name(const Record& record) {
  return std::set<std::string>(record.begin(), record.end()).size() < filled(record);
}

/// The header is the first record that is as full as the data and is not a title, a detail or a group row.
size_t find_header(const std::vector<Record>& records) {
  std::vector<size_t> widths;
  for (const Record& record : records) {
    if (filled(record) > 0) widths.push_back(filled(record));
  }
  if (widths.empty()) return records.size();
  std::ranges::sort(widths);
  const size_t usual = widths[widths.size() * 3 / 4];
  for (size_t i = 0; i + 1 < records.size(); ++i) {
    const Record& record = records[i];
    const Record& below = records[i + 1];
    // A frame's index column has no name.
    const bool has_index = record.front().empty() && filled(record) + 1 == record.size() &&
                           std::ranges::any_of(below, is_numeric);
    if (filled(record) + (has_index ? 1 : 0) < usual || record.front().ends_with(':')) continue;
    if (record.front().starts_with("# ") || (usual == 1 && i == 0 && filled(below) == 0)) continue;
    if (repeats_a_name(record) && !repeats_a_name(below) && std::ranges::none_of(below, is_numeric)) continue;
    return i;
  }
  const auto first = std::ranges::find_if(records, [](const Record& record) { return filled(record) > 0; });
  return static_cast<size_t>(first - records.begin());
}

/// Units have no digits, leave text columns blank or come in brackets, and stand above numbers.
bool holds_units(const Record& record, const Record& below) {
  bool is_above_number = false;
  for (size_t i = 0; i < record.size(); ++i) {
    if (record[i].empty()) continue;
    const bool is_bracketed = record[i] == "-" || record[i].starts_with('(') || record[i].starts_with('[');
    if (is_numeric(record[i]) || !(is_bracketed || (i < below.size() && is_numeric(below[i])))) return false;
    is_above_number = true;
  }
  return is_above_number;
}

bool is_total(const Record& record) {
  const auto label = std::ranges::find_if(record, [](const std::string& cell) { return !cell.empty(); });
  if (!std::all_of(label + 1, record.end(),
                   [](const auto& cell) { return cell.empty() || is_numeric(cell); })) {
    return false;
  }
  constexpr size_t longest_label = 24;
  if (label->size() > longest_label || std::ranges::any_of(*label, is_digit)) return false;
  return std::ranges::any_of(split("en de fr es pt ru zh ja ko", ' '), [&](std::string_view language) {
    const read::Sentence words = read::read_sentence(*label, language);
    return words.starting_at("figure_total"_cue, 0) != nullptr;
  });
}

}  // namespace

Result<Table> read_delimited(std::string_view text) {
  const bool names_separator = ascii_lower(text.substr(0, 4)) == "sep=" && text.size() > 4;
  const char separator = names_separator ? text[4] : find_separator(text);
  RecordReader reader(text, separator);
  if (names_separator) reader.next();
  const std::vector<Record> sample = RecordReader(reader).sample();
  const size_t header = find_header(sample);
  Table table;
  if (header == sample.size()) return fail("it is empty");
  for (size_t i = 0; i <= header; ++i) reader.next();
  const Record& names = sample[header];
  for (const std::string& name : names) {
    if (!name.empty()) table.columns[cell_key(name)];
  }
  const auto next_filled = [&] {
    auto record = reader.next();
    while (record && filled(*record) == 0) record = reader.next();
    return record;
  };
  for (auto record = next_filled(); record;) {
    auto below = next_filled();
    const bool is_data = below ? table.rows > 0 || !holds_units(*record, *below) : !is_total(*record);
    if (is_data) ++table.rows;
    for (size_t i = 0; is_data && i < std::min(names.size(), record->size()); ++i) {
      if (!names[i].empty()) table.set(names[i], (*record)[i]);
    }
    record = std::move(below);
  }
  if (reader.unclosed_line() != 0)
    return fail("the quote on line {} is never closed", reader.unclosed_line());
  return table;
}

}  // namespace carry::project
