#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"
#include "carry/base/span.hpp"
#include "carry/read/front_matter.hpp"
#include "carry/read/sentence.hpp"
#include "carry/text/words.hpp"

namespace carry::read {

inline constexpr size_t size_limit = size_t{8} << 20U;
/// The most words, marks and line ends in a note. These, and not its bytes, decide the memory that it takes.
inline constexpr size_t word_limit = 400'000;

enum class Box { none, open, ticked };

struct Block {
  enum class Type { heading, paragraph, item, table_header, row, code_line };
  Type type = Type::paragraph;
  Span span;         ///< Its own whole lines, without nested items or the last line end.
  size_t level = 0;  ///< A heading's rank, or an item's depth; both from 1.
  Box box = Box::none;
  std::optional<size_t> heading;  ///< The nearest heading above that outranks it. Indexes Note::blocks.
  std::optional<size_t> parent;   ///< The item around it, or the line such as "Next:" that introduces it.
  std::optional<size_t> header;   ///< A row's table header.
  std::string fence;              ///< A code line's language, in lower case; may be empty.
  size_t first_sentence = 0;      ///< Its sentences are [first_sentence, end_sentence).
  size_t end_sentence = 0;
  bool struck = false;                 ///< Some of it is struck through; that part has no tokens.
  bool ignored = false;                ///< By `<!-- carry: ignore -->`; it has no sentences.
  std::optional<std::string> checked;  ///< The REV of `<!-- carry: checked REV -->`.
};

/// A dated section of a journal.
struct JournalEntry {
  size_t block = 0;  ///< Its heading or dated item.
  Span span;         ///< Whole lines, with everything under it.
  std::string date;  ///< As "2026-05-01"; empty where entries are only numbered ("Session 12").
  bool superseded = false;
};

/// A task in a tracker's file.
struct TrackedTask {
  size_t block = 0;
  std::string id;  ///< As `Tracker::id_in` gives it; may be empty.
  bool is_done = false;
};

struct Note {
  std::string text;                          ///< From `note_text`; every span points into it.
  std::string encoding;                      ///< Of its bytes.
  std::optional<Diagnostic> encoding_doubt;  ///< Why some of its letters may be misread. Its path is empty.
  LineTable lines;
  std::string language;  ///< The cue tables' folder: "en", "de", ...
  FrontMatter front_matter;
  std::vector<Block> blocks;        ///< In the order of the text.
  std::vector<Sentence> sentences;  ///< Likewise.
  std::vector<JournalEntry> journal;
  std::vector<TrackedTask> tasks;  ///< Only in a task tracker's file.

  std::string_view text_of(Span span) const { return span.of(text); }
  /// Takes in the backticks and marks of emphasis at a span's ends, whose partners it has.
  Span with_markup(Span span) const;
  Position position(size_t offset) const { return lines.position(text, offset); }
  const Block& block_of(const Sentence& sentence) const { return blocks[sentence.block]; }
  /// A block's first or last sentence; null if there is no such block or it has none.
  const Sentence* first_sentence(std::optional<size_t> block) const;
  const Sentence* last_sentence(std::optional<size_t> block) const;
  /// Whether the header of the token's column has the cue.
  bool column_has(const Sentence& row, const Token& token, Cue cue) const;
  /// Whether a heading or parent above the sentence, at any depth, has the cue.
  bool is_under(const Sentence& sentence, Cue cue) const;
};

/// What `parse` makes the text of a note: decoded, and with credentials masked, so that no finding, briefing
/// or prompt can repeat one. Every offset is as in `decode(bytes)`.
std::string note_text(std::string_view bytes);

/// Says of each entry of a journal whether it is among the last that were added; of none, if that is not
/// known.
using LastAdded = std::function<std::vector<bool>(const Note& note, const std::vector<Span>& entries)>;

/// Reads a note's bytes as Markdown or plain text. The path tells which, and what sort of note it is.
/// Fails on a binary file, on an unknown encoding and above the limits.
Result<Note> parse(std::string_view bytes, std::string_view path, const LastAdded& last_added = {});

/// Reads text from elsewhere, such as a commit's subject, as one plain sentence.
Sentence read_sentence(std::string_view text, std::string_view language = "en");

}  // namespace carry::read
