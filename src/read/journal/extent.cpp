#include "read/journal/extent.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "read/tokens.hpp"

namespace carry::read {
namespace {

/// Blocks [first, end).
struct Entry {
  size_t first = 0;
  size_t end = 0;
};

// A plain title's entry runs up to the next such title, through any capitals or bold lines in it.
Entry whole_entry(const Note& note, const Stamp& stamp, const std::vector<size_t>& titles) {
  const auto next = std::ranges::upper_bound(titles, stamp.block);
  const size_t limit = stamp.is_title && next != titles.end() ? *next : note.blocks.size();
  size_t end = stamp.block + 1;
  while (end < limit &&
         (stamp.is_title ? !is_formal_heading(note.blocks[end]) : lies_under(note, end, stamp.block)))
    ++end;
  return {stamp.block, end};
}

// Where the rule that stands just before a block begins; nothing if there is none.
std::optional<size_t> rule_before(const Note& note, size_t block) {
  const size_t begin = note.blocks[block - 1].span.end;
  const size_t end = std::max(begin, note.blocks[block].span.begin);
  for (const auto line : split_lines(note.text_of({begin, end}))) {
    const std::string marks = replace_all(trim(line), " ", "");
    const bool is_rule = marks.size() >= 3 && marks.find_first_not_of(marks.front()) == std::string::npos;
    const auto offset = static_cast<size_t>(line.data() - note.text.data());
    // Straight below a heading, it is that heading's underline.
    const bool underlines = note.blocks[block - 1].type == Block::Type::heading && offset <= begin + 2;
    if (is_rule && contains("-*_=", marks.substr(0, 1)) && !underlines) return offset;
  }
  return std::nullopt;
}

// The first word of a heading, or of a line such as "Next:"; empty for any other block.
std::string title_word(const Note& note, size_t index) {
  const Block& block = note.blocks[index];
  const Sentence* const sentence = note.first_sentence(index);
  if (sentence == nullptr || (block.type != Block::Type::heading && block.type != Block::Type::paragraph))
    return {};
  const auto& tokens = sentence->tokens;
  const auto word = std::ranges::find(tokens, Token::Type::word, &Token::type);
  const bool is_label = is_mark(tokens.back(), ": ：") || (tokens.size() > 1 && is_mark(tokens[1], ": ："));
  return word != tokens.end() && (block.type == Block::Type::heading || is_label || word->strong)
             ? word->folded
             : "";
}

/// Finds where standing text begins within what the markup gives to an entry. The entries of one journal
/// share a form, so what no other entry has is not part of this one.
class EntryForms {
 public:
  EntryForms(const Note& note, const std::vector<Entry>& entries) : note_(note) {
    for (const Entry& entry : entries) {
      for (size_t block = entry.first + 1; block < entry.end; ++block) {
        const std::string title = title_word(note, block);
        if (!title.empty()) titles_[title].insert(entry.first);
        if (!title.empty()) with_titles_.insert(entry.first);
        if (is_loose_paragraph(block)) with_paragraphs_.insert(entry.first);
        if (rule_before(note, block)) with_rules_.insert(entry.first);
      }
    }
  }

  size_t own_end(const Entry& entry, bool is_last) const {
    const auto is_alone_in = [&](const std::set<size_t>& having) { return having.size() == 1; };
    for (size_t block = entry.first + 2; block < entry.end; ++block) {
      const std::string title = title_word(note_, block);
      const bool is_new_title = !title.empty() && is_alone_in(titles_.at(title));
      if (rule_before(note_, block) && (is_new_title || (is_last && is_alone_in(with_rules_)))) return block;
      if (!is_last) continue;
      if (is_new_title && (is_alone_in(with_titles_) || names_standing_text(*note_.first_sentence(block))))
        return block;
      if (is_loose_paragraph(block) && is_alone_in(with_paragraphs_) &&
          note_.blocks[block - 1].type == Block::Type::item)
        return block;
    }
    return entry.end;
  }

 private:
  bool is_loose_paragraph(size_t block) const {
    return note_.blocks[block].type == Block::Type::paragraph && !note_.blocks[block].parent;
  }

  static bool names_standing_text(const Sentence& title) {
    return title.find("standing_title"_cue, 0, 4) != nullptr ||
           title.find("lasting_section"_cue, 0, 4) != nullptr;
  }

  const Note& note_;
  // Each set holds the first blocks of the entries that have such a part.
  std::map<std::string, std::set<size_t>> titles_;
  std::set<size_t> with_titles_;
  std::set<size_t> with_paragraphs_;
  std::set<size_t> with_rules_;
};

// A heading's entry runs up to what follows, with any fence or rule that closes it.
Span span_of(const Note& note, const Stamp& stamp, size_t end) {
  const size_t begin = note.blocks[stamp.block].span.begin;
  const size_t last = note.blocks[end - 1].span.end;
  if (stamp.is_title || note.blocks[stamp.block].type != Block::Type::heading) return {begin, last};
  const size_t next = end < note.blocks.size() ? note.blocks[end].span.begin : note.text.size();
  return {begin, std::max(last, note.text.find_last_not_of(" \t\r\n", next - 1) + 1)};
}

}  // namespace

bool lies_under(const Note& note, size_t block, size_t top) {
  const Block& entry = note.blocks[top];
  const Block& other = note.blocks[block];
  if (entry.type == Block::Type::heading)
    return other.type != Block::Type::heading || other.level > entry.level;
  return other.parent && *other.parent >= top;
}

std::vector<Span> entry_spans(Note& note, const std::vector<Stamp>& stamps,
                              const std::vector<size_t>& titles) {
  std::vector<Entry> entries;
  entries.reserve(stamps.size());
  for (const Stamp& stamp : stamps) entries.push_back(whole_entry(note, stamp, titles));
  const EntryForms forms(note, entries);
  std::vector<Span> spans;
  for (size_t i = 0; i < stamps.size(); ++i) {
    const Entry& entry = entries[i];
    const bool is_section = stamps[i].is_title || note.blocks[entry.first].type == Block::Type::heading;
    const size_t end = is_section ? forms.own_end(entry, i + 1 == stamps.size()) : entry.end;
    spans.push_back(span_of(note, stamps[i], end));
    if (end == entry.end) continue;
    // The rule stays, or the standing text would join the entry before once this one is pruned.
    if (const auto rule = rule_before(note, end); rule && *rule < spans.back().end)
      spans.back().end = note.text.find_last_not_of(" \t\r\n", *rule - 1) + 1;
    const auto is_inside = [&](std::optional<size_t> block) {
      return block && *block >= entry.first && *block < end;
    };
    for (size_t index = end; index < entry.end; ++index) {
      Block& block = note.blocks[index];
      if (is_inside(block.heading)) block.heading = note.blocks[entry.first].heading;
      if (is_inside(block.parent)) block.parent.reset();
    }
  }
  return spans;
}

}  // namespace carry::read
