#include "read/journal/journal.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "read/journal/extent.hpp"
#include "read/journal/newest.hpp"

namespace carry::read {
namespace {

// A plan's entries give orders, where a journal's tell what was done.
bool reports_work(const Note& note, const Stamp& stamp) {
  for (size_t block = stamp.block + 1; block < note.blocks.size() && lies_under(note, block, stamp.block);
       ++block) {
    const Sentence* const sentence = note.first_sentence(block);
    if (sentence != nullptr && note.blocks[block].box == Box::none &&
        sentence->find("done_verb"_cue, 0, 2) != nullptr)
      return true;
  }
  return false;
}

bool is_journal(const Note& note, const std::vector<Stamp>& stamps) {
  if (std::ranges::any_of(stamps, [&](const Stamp& stamp) { return stamp.may_plan; })) {
    const Stamp& last = *std::ranges::max_element(stamps, {}, &Stamp::number);
    if (!reports_work(note, last)) return false;
  }
  const auto leading = std::ranges::count_if(stamps, &Stamp::leads);
  const Sentence& first = *note.first_sentence(stamps.front().block);
  if (note.is_under(first, "pending_section"_cue) && !note.is_under(first, "journal_section"_cue))
    return false;
  if (note.is_under(first, "lasting_section"_cue) && !first.has("journal_entry"_cue)) return false;
  if (note.block_of(first).type == Block::Type::heading) return leading >= 2 || stamps.size() >= 3;
  const bool is_plain = stamps.front().is_title || !note.block_of(first).heading;
  return stamps.size() >= (is_plain || note.is_under(first, "journal_section"_cue) ? 2 : 3);
}

std::string date_text(Date date) {
  return date.year > 0 ? fmt::format("{}-{:02}-{:02}", date.year, date.month, date.day) : "";
}

}  // namespace

std::vector<JournalEntry> find_journal(Note& note, const LastAdded& last_added) {
  using Siblings = std::tuple<Block::Type, size_t, std::optional<size_t>, bool>;
  std::vector<size_t> titles;
  std::map<Siblings, std::vector<Stamp>> groups;
  for (size_t i = 0; i < note.blocks.size(); ++i) {
    const Block& block = note.blocks[i];
    const Sentence* const sentence = note.first_sentence(i);
    if (sentence == nullptr || block.box == Box::open || block.type == Block::Type::code_line) continue;
    const auto stamp = stamp_of(note, *sentence);
    if (!stamp) continue;
    // "Open issues (2026-05-01)" is a section that carries its date, not an entry.
    if (!stamp->leads && (sentence->has("pending_section"_cue) || sentence->has("lasting_section"_cue)))
      continue;
    auto heading = block.heading;
    while (stamp->is_title && heading && !is_formal_heading(note.blocks[*heading]))
      heading = note.blocks[*heading].heading;
    if (stamp->is_title) titles.push_back(i);
    groups[{block.type, block.level, heading, stamp->is_title}].push_back(*stamp);
  }
  std::vector<JournalEntry> entries;
  for (const auto& [siblings, stamps] : groups) {
    if (!is_journal(note, stamps)) continue;
    const std::vector<Span> spans = entry_spans(note, stamps, titles);
    const std::vector<bool> is_newest =
        newest_entries(stamps, last_added ? last_added(note, spans) : std::vector<bool>(stamps.size()));
    const size_t reading = likely_reading(stamps);
    for (size_t i = 0; i < stamps.size(); ++i)
      entries.push_back({stamps[i].block, spans[i], date_text(stamps[i].date(reading)), !is_newest[i]});
  }
  std::ranges::sort(entries, {}, &JournalEntry::block);
  return entries;
}

}  // namespace carry::read
