#include "brief/screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::brief {
namespace {

/// The length in bytes of the longest start of the text that fits.
size_t bytes_that_fit(std::string_view text, size_t columns) {
  size_t end = 0;
  for (size_t next = 0, width = 0; next < text.size(); end = next) {
    next_code_point(text, next);
    width += display_width(text.substr(end, next - end));
    if (width > columns) break;
  }
  return end;
}

}  // namespace

std::string fitted(std::string_view text, size_t columns) {
  const std::string plain = printable(text);
  return display_width(plain) <= columns ? plain : plain.substr(0, bytes_that_fit(plain, columns - 1)) + "…";
}

std::string wrapped(std::string_view text, std::string_view first_indent, std::string_view indent) {
  constexpr size_t most_lines = 3;
  const std::string plain = fitted(text, most_lines * (screen_columns - indent.size()));
  std::string lines;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string_view margin = lines.empty() ? first_indent : indent;
    size_t end = bytes_that_fit(rest, screen_columns - margin.size());
    if (const size_t space = rest.rfind(' ', end);
        end < rest.size() && space != std::string_view::npos && space > 0)
      end = space;
    lines += fmt::format("{}{}\n", margin, rest.substr(0, end));
    rest = trim(rest.substr(end));
  }
  return lines;
}

std::string short_duration(int64_t seconds) {
  constexpr int64_t minute = 60;
  constexpr int64_t hour = 60 * minute;
  constexpr int64_t day = 24 * hour;
  if (seconds >= 2 * day) return fmt::format("{} d", seconds / day);
  if (seconds >= hour) return fmt::format("{} h", seconds / hour);
  if (seconds >= minute) return fmt::format("{} min", seconds / minute);
  return fmt::format("{} s", std::max<int64_t>(seconds, 0));
}

}  // namespace carry::brief
