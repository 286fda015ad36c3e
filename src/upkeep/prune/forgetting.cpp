#include "upkeep/prune/forgetting.hpp"

#include <algorithm>
#include <map>

#include "carry/text/encoding.hpp"
#include "carry/workspace/versions.hpp"
#include "upkeep/gist.hpp"
#include "upkeep/lasting.hpp"
#include "upkeep/prune/settled.hpp"

namespace carry::upkeep {
namespace {

class Forgetter {
 public:
  Forgetter(const check::NoteReport& checked, const SavedText& saved, Homes& homes)
      : path_(checked.path),
        note_(checked.note),
        saved_(saved),
        homes_(homes),
        standings_(standings(checked)) {
    result_.gone.resize(note_.lines.count() + 1);
    for (const Lasting& each : content_to_keep(note_)) lasting_.emplace(each.block, each);
  }

  Forgetting run() {
    std::map<size_t, const read::JournalEntry*> entries;
    for (const read::JournalEntry& entry : note_.journal) entries.emplace(entry.block, &entry);
    for (size_t block = 0; block < note_.blocks.size();) {
      const auto entry = entries.find(block);
      if (entry != entries.end() && is_superseded(*entry->second)) {
        block = forget_entry(*entry->second);
      } else {
        block = entry == entries.end() ? forget_item(block) : block + 1;
      }
    }
    tidy(note_, saved_, result_.gone);
    return std::move(result_);
  }

 private:
  // A later decision does not replace an earlier one.
  bool is_superseded(const read::JournalEntry& entry) const {
    return entry.superseded && !is_scheduled(note_, entry) &&
           !is_within_section(note_, entry.block, "decisions_heading"_cue);
  }

  void mark(Lines lines, bool gone) {
    for (size_t line = lines.first; line <= lines.last; ++line) result_.gone[line] = gone;
  }

  bool is_saved(Lines lines) {
    const auto line = saved_.first_unsaved(note_, lines);
    if (line)
      result_.kept.push_back({Kept::Why::unsaved, *line, shortened(trim(line_text(note_, *line)), 72)});
    return !line;
  }

  bool keeps_lasting(size_t block) {
    const auto [first, last] = lasting_.equal_range(block);
    for (auto each = first; each != last; ++each) {
      const Lasting& lasting = each->second;
      if (homes_.of(note_, path_, *lasting.sentence)) continue;
      result_.kept.push_back({lasting.type == Lasting::Type::rule ? Kept::Why::rule : Kept::Why::lesson,
                              first_line(note_, block), excerpt(note_, *lasting.sentence)});
      return true;
    }
    return false;
  }

  // Returns the next block to look at.
  size_t forget_item(size_t block) {
    if (standings_[block] == Standing::suspect) {
      result_.kept.push_back(
          {Kept::Why::suspect, first_line(note_, block), excerpt(note_, *note_.first_sentence(block))});
    }
    if (standings_[block] != Standing::settled) return block + 1;
    const size_t end = block_after(note_, block);
    for (size_t inner = block; inner < end; ++inner) {
      if (standings_[inner] == Standing::open || standings_[inner] == Standing::suspect) return block + 1;
    }
    for (size_t inner = block; inner < end; ++inner) {
      if (keeps_lasting(inner)) return end;
    }
    Lines lines = extent(note_, block);
    // A comment that stands alone would pass to the next block.
    if (lines.first > 1 && trim(line_text(note_, lines.first - 1)).starts_with("<!-- carry:")) --lines.first;
    if (is_saved(lines)) {
      mark(lines, true);
      ++result_.items;
    }
    return end;
  }

  // An old entry's open box or wait is still owed, unless the same task stands in text that is not
  // superseded, or is ticked anywhere.
  bool is_still_owed(size_t block) {
    const read::Sentence* const sentence = note_.first_sentence(block);
    if (sentence == nullptr) return note_.blocks[block].ignored;
    const bool waits = sentence->stance.work == read::Work::pending &&
                       sentence->has("waits_for_answer"_cue) &&
                       note_.blocks[block].type != read::Block::Type::heading;
    const bool promises = note_.blocks[block].box == read::Box::none &&
                          std::ranges::any_of(sentences_of(note_, block), [](const read::Sentence& each) {
                            return each.has("promise"_cue);
                          });
    if (note_.blocks[block].box != read::Box::open && !waits && !promises &&
        !opens_with_label(*sentence, "still_open"_cue))
      return false;
    if (!taken_up_) {
      taken_up_.emplace();
      for (const read::Sentence& other : note_.sentences) {
        if (!other.stance.superseded || note_.block_of(other).box == read::Box::ticked) {
          taken_up_->insert(join(gist_of(other, note_.language), " "));
        }
      }
    }
    return !taken_up_->contains(join(gist_of(*sentence, note_.language), " "));
  }

  // A block stays with what stands over it, so that it is read as before.
  void keep(size_t block, size_t entry_block) {
    keep_lines(extent(note_, block));
    for (auto over = block_over(note_, block); over && *over >= entry_block;
         over = block_over(note_, *over)) {
      Lines own = lines_of(note_, note_.blocks[*over].span);
      if (note_.blocks[*over].type == read::Block::Type::table_header) own.last = own.first + 1;
      keep_lines(own);
    }
  }

  void keep_lines(Lines lines) {
    if (lines.first > 1 && trim(line_text(note_, lines.first - 1)).starts_with("<!-- carry:")) --lines.first;
    mark(lines, false);
  }

  size_t forget_entry(const read::JournalEntry& entry) {
    Lines lines = lines_of(note_, entry.span);
    if (note_.blocks[entry.block].type != read::Block::Type::heading)
      lines.last = std::max(lines.last, extent(note_, entry.block).last);
    size_t end = entry.block + 1;
    while (end < note_.blocks.size() && first_line(note_, end) <= lines.last) ++end;
    if (!is_saved(lines)) return end;
    for (size_t line = lines.first; line <= lines.last; ++line) {
      const auto text = line_text(note_, line);
      const bool defines_link = text.starts_with('[') && contains(text, "]: http");
      result_.gone[line] = !defines_link && !is_blank(note_, line);
    }
    for (size_t block = entry.block; block < end; ++block) {
      if (!is_still_owed(block) && !keeps_lasting(block)) continue;
      keep(block, entry.block);
      keep_lines(lines_of(note_, note_.blocks[entry.block].span));
    }
    const auto begin = result_.gone.begin() + static_cast<std::ptrdiff_t>(lines.first);
    const auto count = static_cast<std::ptrdiff_t>(lines.last - lines.first + 1);
    if (std::find(begin, begin + count, true) != begin + count) ++result_.entries;
    return end;
  }

  const std::string& path_;
  const read::Note& note_;
  const SavedText& saved_;
  Homes& homes_;
  std::vector<Standing> standings_;
  std::multimap<size_t, Lasting> lasting_;
  std::optional<std::unordered_set<std::string>> taken_up_;
  Forgetting result_;
};

}  // namespace

SavedText::SavedText(const workspace::Workspace& workspace, const std::string& path) {
  const auto version = workspace::SavedVersions(*workspace.repository, workspace.now->commit(), path).at(0);
  const std::string* const bytes = version ? workspace.repository->blob(version->revision.blob) : nullptr;
  if (bytes == nullptr) return;
  revision_ = version->revision;
  const std::string text = decode(*bytes);
  for (const auto line : split_lines(text)) lines_.emplace(line);
}

std::optional<size_t> SavedText::first_unsaved(const read::Note& note, Lines lines) const {
  for (size_t line = lines.first; line <= lines.last; ++line) {
    if (!is_blank(note, line) && !lines_.contains(std::string(line_text(note, line)))) return line;
  }
  return std::nullopt;
}

Span whole_line(const read::Note& note, size_t line) {
  return {note.lines.line(line).begin,
          line < note.lines.count() ? note.lines.line(line + 1).begin : note.text.size()};
}

Forgetting forget(const check::NoteReport& checked, const SavedText& saved, Homes& homes) {
  return Forgetter(checked, saved, homes).run();
}

}  // namespace carry::upkeep
