#include "upkeep/layout.hpp"

#include <algorithm>

namespace carry::upkeep {
namespace {

using BlockType = read::Block::Type;

size_t indentation(std::string_view line) {
  size_t columns = 0;
  for (const char c : line.substr(0, line.find_first_not_of(" \t"))) columns += c == '\t' ? 4 : 1;
  return columns;
}

size_t next_filled_line(const read::Note& note, size_t line) {
  do {
    ++line;
  } while (line <= note.lines.count() && is_blank(note, line));
  return line;
}

size_t end_of_indented(const read::Note& note, Lines own) {
  const size_t depth = indentation(line_text(note, own.first));
  for (size_t next = next_filled_line(note, own.last);
       next <= note.lines.count() && indentation(line_text(note, next)) > depth;
       next = next_filled_line(note, next)) {
    own.last = next;
  }
  return own.last;
}

// The last line of the fence or quotation that follows a line; that line if none does.
size_t end_of_quoted(const read::Note& note, size_t line) {
  size_t next = next_filled_line(note, line);
  if (next > note.lines.count()) return line;
  const auto opening = trim(line_text(note, next));
  if (opening.starts_with("```") || opening.starts_with("~~~")) {
    const auto fence = opening.substr(0, opening.find_first_not_of(opening.front()));
    do {
      ++next;
    } while (next < note.lines.count() && !trim(line_text(note, next)).starts_with(fence));
    return std::min(next, note.lines.count());
  }
  for (; next <= note.lines.count() && trim(line_text(note, next)).starts_with('>'); ++next) line = next;
  return line;
}

size_t end_of_section(const read::Note& note, size_t heading) {
  for (size_t next = heading + 1; next < note.blocks.size(); ++next) {
    const read::Block& block = note.blocks[next];
    if (block.type == BlockType::heading && block.level <= note.blocks[heading].level) {
      return first_line(note, next) - 1;
    }
  }
  return note.lines.count();
}

bool descends_from(const read::Note& note, size_t block, size_t ancestor) {
  if (note.blocks[block].header == ancestor) return true;
  auto parent = note.blocks[block].parent;
  while (parent && *parent > ancestor) parent = note.blocks[*parent].parent;
  return parent == ancestor;
}

size_t own_end(const read::Note& note, size_t block) {
  const Lines own = lines_of(note, note.blocks[block].span);
  return note.blocks[block].type == BlockType::item ? end_of_indented(note, own) : own.last;
}

}  // namespace

std::string_view line_text(const read::Note& note, size_t line) {
  return note.text_of(note.lines.line(line));
}

bool is_blank(const read::Note& note, size_t line) {
  return trim(line_text(note, line)).empty();
}

Lines lines_of(const read::Note& note, Span span) {
  return {note.lines.line_of(span.begin), note.lines.line_of(span.size() > 0 ? span.end - 1 : span.end)};
}

size_t first_line(const read::Note& note, size_t block) {
  return note.lines.line_of(note.blocks[block].span.begin);
}

Lines extent(const read::Note& note, size_t block) {
  const BlockType type = note.blocks[block].type;
  const size_t first = first_line(note, block);
  if (type == BlockType::heading) return {first, std::max(first, end_of_section(note, block))};
  size_t last = own_end(note, block);
  // The row of dashes under a table's header is no block.
  if (type == BlockType::table_header) last = std::min(first + 1, note.lines.count());
  if (type == BlockType::paragraph) last = end_of_quoted(note, last);
  for (size_t next = block + 1; next < note.blocks.size(); ++next) {
    if (first_line(note, next) > last && !descends_from(note, next, block)) break;
    last = std::max(last, own_end(note, next));
  }
  return {first, last};
}

size_t block_after(const read::Note& note, size_t block) {
  const size_t last = extent(note, block).last;
  size_t next = block + 1;
  while (next < note.blocks.size() && first_line(note, next) <= last) ++next;
  return next;
}

std::span<const read::Sentence> sentences_of(const read::Note& note, size_t block) {
  const read::Block& own = note.blocks[block];
  return std::span(note.sentences).subspan(own.first_sentence, own.end_sentence - own.first_sentence);
}

std::optional<size_t> block_over(const read::Note& note, size_t block) {
  const read::Block& own = note.blocks[block];
  if (own.header) return own.header;
  return own.parent ? own.parent : own.heading;
}

bool is_label(const read::Note& note, size_t block, Cue cue) {
  const read::Sentence* const sentence = note.last_sentence(block);
  if (sentence == nullptr || !sentence->has(cue)) return false;
  const auto words = std::ranges::count_if(
      sentence->tokens, [](const read::Token& token) { return token.type != read::Token::Type::mark; });
  // A title such as "Handoff, with status and lessons" does not make every line a lesson.
  if (note.blocks[block].type == BlockType::heading) {
    return words <= (block == 0 && note.blocks[block].level == 1 ? 3 : 9);
  }
  return words <= 6 && block + 1 < note.blocks.size() && note.blocks[block + 1].parent == block &&
         note.blocks[block].box == read::Box::none &&
         (words <= 3 || sentence->tokens.back().text == ":" || sentence->tokens.back().strong);
}

std::optional<size_t> label_over(const read::Note& note, size_t block, Cue cue) {
  auto over = block_over(note, block);
  while (over && !is_label(note, *over, cue)) over = block_over(note, *over);
  return over;
}

bool is_within_section(const read::Note& note, size_t block, Cue cue) {
  for (auto over = note.blocks[block].heading; over; over = note.blocks[*over].heading) {
    const read::Sentence* const heading = note.first_sentence(over);
    if (heading != nullptr && heading->has(cue)) return true;
  }
  return false;
}

bool is_entry(const read::Note& note, size_t block) {
  return std::ranges::binary_search(note.journal, block, {}, &read::JournalEntry::block);
}

bool is_scheduled(const read::Note& note, const read::JournalEntry& entry) {
  return entry.date.empty() && is_within_section(note, entry.block, "schedule_heading"_cue);
}

bool is_nested(const read::Note& note, size_t block) {
  const auto parent = note.blocks[block].parent;
  return parent && note.blocks[*parent].type == BlockType::item;
}

size_t first_word(const read::Sentence& sentence, size_t from) {
  while (from < sentence.tokens.size() && sentence.tokens[from].type == read::Token::Type::mark) ++from;
  return from;
}

std::string excerpt(const read::Note& note, const read::Sentence& sentence) {
  std::string words;
  for (const char c : replace_all(note.text_of(sentence.span).substr(0, 400), "**", "")) {
    if (!is_space(c) || !words.ends_with(' ')) words += is_space(c) ? ' ' : c;
  }
  return shortened(trim(words), 72);
}

}  // namespace carry::upkeep
