#pragma once

#include <optional>
#include <span>
#include <string>

#include "carry/read/note.hpp"

// Where a note's blocks lie, and what stands over them.
namespace carry::upkeep {

/// Line numbers, both ends included.
struct Lines {
  size_t first = 1;
  size_t last = 1;
};

std::string_view line_text(const read::Note& note, size_t line);
bool is_blank(const read::Note& note, size_t line);
Lines lines_of(const read::Note& note, Span span);
size_t first_line(const read::Note& note, size_t block);

/// A block with all that belongs to it: a heading's section, an item's nested lines, a table's rows, the
/// list, quotation or fence that a paragraph introduces.
Lines extent(const read::Note& note, size_t block);
/// The first block after a block's extent.
size_t block_after(const read::Note& note, size_t block);

std::span<const read::Sentence> sentences_of(const read::Note& note, size_t block);
/// The item, introducing line or heading directly over a block.
std::optional<size_t> block_over(const read::Note& note, size_t block);
/// Whether the block is a heading or an introducing line, short enough to be a label, and has the cue.
bool is_label(const read::Note& note, size_t block, Cue cue);
/// The nearest label with the cue over a block, at any depth.
std::optional<size_t> label_over(const read::Note& note, size_t block, Cue cue);
/// Whether any heading over a block has the cue, the title included.
bool is_within_section(const read::Note& note, size_t block, Cue cue);
/// Whether the block opens a journal entry.
bool is_entry(const read::Note& note, size_t block);
/// "Day 1", "Day 2" in a plan are numbered like a journal's entries, but lie ahead.
bool is_scheduled(const read::Note& note, const read::JournalEntry& entry);
/// Whether the block is an item inside another, or a later paragraph of one.
bool is_nested(const read::Note& note, size_t block);

/// The first token at or after `from` that is not a mark; the number of tokens if there is none.
size_t first_word(const read::Sentence& sentence, size_t from = 0);
/// A sentence's words on one line, cut short for a message.
std::string excerpt(const read::Note& note, const read::Sentence& sentence);

}  // namespace carry::upkeep
