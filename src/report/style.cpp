#include "carry/report/style.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::report {
namespace {

size_t visible_width(std::string_view painted) {
  return display_width(printable(painted));
}

}  // namespace

std::string Style::paint(Colour shade, std::string_view text) const {
  constexpr std::array<std::string_view, 7> codes = {"", "1", "2", "1;31", "1;33", "32", "34"};
  if (!colour || shade == Colour::none || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<size_t>(shade)), text);
}

std::string Style::path(std::string_view from_root) const {
  return printable(relative_path(from_root, folder));
}

Colour colour_of(check::Verdict verdict) {
  if (check::is_proven(verdict)) return Colour::red;
  if (verdict == check::Verdict::suspect) return Colour::yellow;
  return verdict == check::Verdict::holds ? Colour::green : Colour::blue;
}

std::string duration(int64_t seconds) {
  constexpr int64_t day = 86400;
  constexpr std::array<std::pair<int64_t, std::string_view>, 5> units = {
      {{365 * day, "year"}, {30 * day, "month"}, {day, "day"}, {3600, "hour"}, {60, "minute"}}};
  for (const auto& [length, name] : units) {
    // "14 months" says more than "1 year", and "45 days" more than "1 month".
    if (seconds >= (length > day ? 2 * length : length)) {
      return counted(static_cast<size_t>(seconds / length), name);
    }
  }
  return counted(static_cast<size_t>(std::max<int64_t>(seconds, 0)), "second");
}

std::string age(int64_t then, int64_t now) {
  return then > now - 60 ? "just now" : duration(now - std::max<int64_t>(then, 0)) + " ago";
}

std::string shell_command(const std::vector<std::string>& arguments) {
  std::vector<std::string> words(arguments.size());
  std::ranges::transform(arguments, words.begin(), shell_word);
  return join(words, " ");
}

std::string table(const std::vector<Column>& columns, const std::vector<std::vector<std::string>>& rows,
                  const Style& style) {
  std::vector<std::string> titles;
  std::vector<size_t> widths;
  for (size_t index = 0; index < columns.size(); ++index) {
    titles.push_back(style.paint(Colour::bold, columns[index].title));
    size_t& width = widths.emplace_back(display_width(columns[index].title));
    for (const auto& row : rows) {
      if (index < row.size()) width = std::max(width, visible_width(row[index]));
    }
  }
  const auto line_of = [&](const std::vector<std::string>& cells) {
    std::string line;
    for (size_t index = 0; index < std::min(cells.size(), columns.size()); ++index) {
      const std::string padding(widths[index] - visible_width(cells[index]), ' ');
      line += columns[index].right_aligned ? padding + cells[index] : cells[index] + padding;
      line += "  ";
    }
    return line.erase(line.find_last_not_of(' ') + 1) + '\n';
  };
  std::string text = line_of(titles);
  for (const auto& row : rows) text += line_of(row);
  return text;
}

}  // namespace carry::report
