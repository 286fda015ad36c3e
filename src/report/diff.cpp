#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/report/upkeep.hpp"
#include "carry/text/encoding.hpp"

namespace carry::report {
namespace {

constexpr size_t context_lines = 2;

struct DiffSide {
  std::vector<std::string_view> lines;
  bool ends_its_line = true;

  explicit DiffSide(std::string_view text) : lines(split_lines(text)), ends_its_line(text.ends_with('\n')) {}
};

// Lines [first, end), counted from 1. Tabs are kept, so that the diff applies.
std::string diff_lines_text(const DiffSide& side, size_t first, size_t end, char sign, const Style& style) {
  const Colour change = sign == '-' ? Colour::red : Colour::green;
  std::string text;
  for (size_t line = first; line < end; ++line) {
    std::vector<std::string> cells;
    for (const auto cell : split(side.lines[line - 1], '\t')) cells.push_back(printable(cell));
    text += style.paint(sign == ' ' ? Colour::none : change, sign + join(cells, "\t")) + '\n';
    if (line == side.lines.size() && !side.ends_its_line) text += "\\ No newline at end of file\n";
  }
  return text;
}

std::string range_text(size_t first, size_t end) {
  return fmt::format("{},{}", end > first ? first : first - 1, end - first);
}

}  // namespace

std::string diff_text(const upkeep::Rewrite& rewrite, const Style& style) {
  if (!rewrite.changes()) return {};
  const std::string old_text = decode(rewrite.before);
  const std::string new_text = decode(rewrite.after);
  const DiffSide before(old_text);
  const DiffSide after(new_text);
  const std::vector<git::Hunk> hunks = git::diff_lines(old_text, new_text, false);
  const auto old_end = [&](size_t i) { return hunks[i].old_start + hunks[i].old_count; };
  std::string text =
      style.paint(Colour::bold, fmt::format("--- a/{0}\n+++ b/{0}", printable(rewrite.path))) + '\n';
  for (size_t first = 0, last = 0; first < hunks.size(); first = ++last) {
    while (last + 1 < hunks.size() && hunks[last + 1].old_start <= old_end(last) + 2 * context_lines) ++last;
    const size_t lead = std::min(context_lines, hunks[first].old_start - 1);
    const size_t trail = std::min(context_lines, before.lines.size() + 1 - old_end(last));
    size_t line = hunks[first].old_start - lead;
    text += style.paint(Colour::blue,
                        fmt::format("@@ -{} +{} @@", range_text(line, old_end(last) + trail),
                                    range_text(hunks[first].new_start - lead,
                                               hunks[last].new_start + hunks[last].new_count + trail))) +
            '\n';
    for (size_t i = first; i <= last; ++i) {
      text += diff_lines_text(before, line, hunks[i].old_start, ' ', style);
      text += diff_lines_text(before, hunks[i].old_start, old_end(i), '-', style);
      text += diff_lines_text(after, hunks[i].new_start, hunks[i].new_start + hunks[i].new_count, '+', style);
      line = old_end(i);
    }
    text += diff_lines_text(before, line, line + trail, ' ', style);
  }
  return text;
}

}  // namespace carry::report
