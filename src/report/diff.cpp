#include "carry/base/text.hpp"
#include "carry/read/note.hpp"
#include "carry/report/upkeep.hpp"

namespace carry::report {

std::string diff_text(const upkeep::Rewrite& rewrite, const Style& style) {
  constexpr uint32_t context_lines = 2;
  if (!rewrite.changes()) return {};
  std::string text =
      style.paint(Colour::bold, fmt::format("--- a/{0}\n+++ b/{0}", printable(rewrite.path))) + '\n';
  const std::string hunks =
      git::unified_diff(read::note_text(rewrite.before), read::note_text(rewrite.after), context_lines);
  for (const std::string_view line : split_lines(hunks)) {
    // Tabs are kept, so that the diff applies.
    std::vector<std::string> cells;
    for (const auto cell : split(line, '\t')) cells.push_back(printable(cell));
    const Colour colour = line.starts_with('-')   ? Colour::red
                          : line.starts_with('+') ? Colour::green
                          : line.starts_with('@') ? Colour::blue
                                                  : Colour::none;
    text += style.paint(colour, join(cells, "\t")) + '\n';
  }
  return text;
}

}  // namespace carry::report
