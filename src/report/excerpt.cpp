#include "report/excerpt.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::report {
namespace {

std::string first_columns(std::string_view text, size_t width) {
  if (display_width(text) <= width) return std::string(text);
  size_t kept = 0;
  for (size_t used = 1, next = 0; next < text.size(); kept = next) {
    next_code_point(text, next);
    used += display_width(text.substr(kept, next - kept));
    if (used > width) break;
  }
  return std::string(text.substr(0, kept)) + "…";
}

std::string last_columns(std::string_view text, size_t width) {
  size_t remaining = display_width(text);
  if (remaining <= width) return std::string(text);
  size_t start = 0;
  while (remaining >= width && start < text.size()) {
    const size_t from = start;
    next_code_point(text, start);
    remaining -= std::min(remaining, display_width(text.substr(from, start - from)));
  }
  return "…" + std::string(text.substr(start));
}

}  // namespace

Excerpt excerpt_of(const read::Note& note, Span span, size_t width) {
  const Span line = note.lines.line(note.lines.line_of(span.begin));
  // Only the bytes that could be shown are looked at, so that a huge line costs no more than a short one.
  const size_t reach = width * 8;
  const size_t begin = std::min(span.begin, line.end);
  const size_t end = std::min({span.end, line.end, begin + reach});
  const auto part = [&](size_t from, size_t to) { return printable(note.text_of({from, to})); };
  const std::string before = part(begin - std::min(reach, begin - line.begin), begin);
  const std::string marked = part(begin, end);
  const std::string after = part(end, std::min(line.end, end + reach));

  // The span and a little of what follows come first; what precedes it gets the rest.
  const size_t wanted =
      std::min(display_width(marked) + std::min(display_width(after), width / 4), width * 3 / 4);
  const std::string lead = last_columns(before, width - wanted);
  const size_t column = display_width(lead);
  const std::string rest = first_columns(marked + after, width - column);
  return {lead + rest, column, std::max<size_t>(std::min(display_width(marked), display_width(rest)), 1)};
}

}  // namespace carry::report
