#include <algorithm>
#include <set>

#include "carry/text/encoding.hpp"
#include "carry/upkeep/prune.hpp"
#include "carry/workspace/discovery.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/lasting.hpp"
#include "upkeep/prune/forgetting.hpp"

namespace carry::upkeep {
namespace {

constexpr std::string_view earlier_pointer = "- Earlier text: ";
constexpr std::string_view lessons_pointer = "- Rules and lessons: ";
constexpr std::string_view notes_pointer = "- Other notes: ";

// The front matter and the title stay.
size_t first_body_line(const read::Note& note) {
  const Span front = note.front_matter.span;
  size_t line = front.size() > 0 ? lines_of(note, front).last + 1 : 1;
  for (size_t block = 0; block < note.blocks.size(); ++block) {
    if (first_line(note, block) < line) continue;
    if (note.blocks[block].type == read::Block::Type::heading && note.blocks[block].level == 1 &&
        !is_entry(note, block)) {
      line = lines_of(note, note.blocks[block].span).last + 1;
    }
    break;
  }
  return line;
}

bool is_stub(const read::Note& note, Lines body) {
  for (size_t line = body.first; line <= body.last; ++line) {
    const auto text = line_text(note, line);
    const bool points = text.starts_with(earlier_pointer) || text.starts_with(lessons_pointer) ||
                        text.starts_with(notes_pointer);
    if (!points && !is_blank(note, line)) return false;
  }
  return true;
}

std::string pointer_line(std::string_view label, const std::set<std::string>& paths) {
  std::vector<std::string> quoted;
  for (const std::string& path : paths) {
    if (quoted.size() < 5) quoted.push_back(fmt::format("`{}`", printable(path)));
  }
  return quoted.empty() ? "" : fmt::format("{}{}\n", label, join(quoted, ", "));
}

std::string stub_text(const workspace::Workspace& workspace, const Pruning& pruning,
                      const git::Revision& saved, const std::set<std::string>& homes) {
  const std::vector<std::string> standing = workspace::find_notes(workspace).standing;
  std::set<std::string> others(standing.begin(), standing.end());
  others.erase(pruning.rewrite.path);
  const std::string open =
      pruning.open_items > 0 ? fmt::format(" ({})", counted(pruning.open_items, "open item")) : "";
  return fmt::format("{}`git show {}`{} <!-- carry: ignore -->\n", earlier_pointer,
                     shell_word(saved.commit.brief() + ":" + saved.path), open) +
         pointer_line(lessons_pointer, homes) + pointer_line(notes_pointer, others);
}

size_t count_open_items(const read::Note& note) {
  return static_cast<size_t>(std::ranges::count_if(note.blocks, [&](const read::Block& block) {
    if (block.type != read::Block::Type::item || block.first_sentence == block.end_sentence) return false;
    const read::Stance stance = note.sentences[block.first_sentence].stance;
    return block.box == read::Box::open || (stance.work == read::Work::pending && !stance.superseded);
  }));
}

}  // namespace

Result<Pruning> prune_to_stub(const workspace::Workspace& workspace, const std::string& path) {
  if (is_data_file(path)) return fail("cannot prune {}: it is data, not prose", path);
  const auto bytes = workspace::read_note(workspace, path);
  if (!bytes) return fail(bytes.error());
  const auto note = read::parse(*bytes, path);
  if (!note) return fail(note.error());
  const SavedText saved(workspace, path);
  Pruning pruning{.rewrite = {path, *bytes, *bytes}, .held_by = saved.revision()};
  const Lines body{first_body_line(*note), note->lines.count()};
  if (is_stub(*note, body)) return pruning;

  Homes homes(workspace);
  std::set<std::string> moved_to;
  for (const Lasting& lasting : content_to_keep(*note)) {
    if (auto home = homes.of(*note, path, *lasting.sentence)) {
      moved_to.insert(std::move(*home));
    } else {
      pruning.kept.push_back({lasting.type == Lasting::Type::rule ? Kept::Why::rule : Kept::Why::lesson,
                              note->lines.line_of(lasting.sentence->span.begin),
                              excerpt(*note, *lasting.sentence)});
    }
  }
  if (const auto line = saved.first_unsaved(*note, body)) {
    pruning.kept.push_back({Kept::Why::unsaved, *line, shortened(trim(line_text(*note, *line)), 72)});
  }
  pruning.refused = !pruning.kept.empty();
  if (pruning.refused || !pruning.held_by) return pruning;

  pruning.open_items = count_open_items(*note);
  std::string stub = (body.first > 1 ? "\n" : "") + stub_text(workspace, pruning, *pruning.held_by, moved_to);
  if (contains(note->text, "\r\n")) stub = replace_all(stub, "\n", "\r\n");
  pruning.rewrite.after =
      apply_edits(*bytes, {{{note->lines.line(body.first).begin, note->text.size()}, stub}});
  return pruning;
}

}  // namespace carry::upkeep
