#include <algorithm>

#include "upkeep/prune/forgetting.hpp"

namespace carry::upkeep {
namespace {

bool is_divider(std::string_view line) {
  line = trim(line);
  return line.size() >= 3 && line.find_first_not_of("-*_ ") == std::string_view::npos;
}

// The title, a journal's entry and the place for the next steps stay, even with nothing under them.
bool may_go_when_empty(const read::Note& note, size_t block) {
  using Type = read::Block::Type;
  const Type type = note.blocks[block].type;
  if (type == Type::table_header) return true;
  if (block == 0 || note.blocks[block].ignored) return false;
  if (is_entry(note, block)) return false;
  const read::Sentence* const words = note.last_sentence(block);
  const bool introduces = type == Type::paragraph && words != nullptr &&
                          words == note.first_sentence(block) && words->tokens.size() <= 8 &&
                          words->stance.work != read::Work::pending;
  return (type == Type::heading || introduces) && !is_label(note, block, "next_heading"_cue);
}

void remove_emptied(const read::Note& note, const SavedText& saved, std::vector<bool>& gone) {
  for (size_t block = note.blocks.size(); block-- > 0;) {
    if (gone[first_line(note, block)] || !may_go_when_empty(note, block)) continue;
    const Lines all = extent(note, block);
    size_t own_last = lines_of(note, note.blocks[block].span).last;
    if (note.blocks[block].type == read::Block::Type::table_header) own_last = all.first + 1;
    bool lost_some = false;
    bool has_more = false;
    for (size_t line = own_last + 1; line <= all.last && !has_more; ++line) {
      lost_some = lost_some || gone[line];
      has_more = !gone[line] && !is_blank(note, line) && !is_divider(line_text(note, line));
    }
    if (!lost_some || has_more || saved.first_unsaved(note, all)) continue;
    for (size_t line = all.first; line <= all.last; ++line) gone[line] = !is_blank(note, line);
  }
}

// Of the blank lines in and around a removed stretch, one run stays between its neighbours.
void close_gap(const read::Note& note, Lines gap, std::vector<bool>& gone) {
  const bool has_neighbours = gap.first > 1 && gap.last < note.lines.count();
  size_t first_kept = gap.first;
  if (gone[gap.first]) {
    // A list's first item leaves no blank line behind, unless what follows had one before it.
    first_kept = gap.last + 1;
    while (!gone[first_kept - 1]) --first_kept;
  }
  bool keeping = has_neighbours;
  for (size_t line = gap.first; line <= gap.last; ++line) {
    if (line >= first_kept && gone[line]) keeping = false;
    if (line < first_kept || !keeping) gone[line] = true;
  }
}

}  // namespace

void tidy(const read::Note& note, const SavedText& saved, std::vector<bool>& gone) {
  if (std::find(gone.begin(), gone.end(), true) == gone.end()) return;
  remove_emptied(note, saved, gone);
  for (size_t line = 1; line <= note.lines.count(); ++line) {
    const size_t first = line;
    bool lost_some = false;
    for (; line <= note.lines.count() && (gone[line] || is_blank(note, line)); ++line) {
      lost_some = lost_some || gone[line];
    }
    if (lost_some) close_gap(note, {first, line - 1}, gone);
  }
}

}  // namespace carry::upkeep
