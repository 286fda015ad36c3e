#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/base/span.hpp"
#include "carry/text/cue.hpp"

namespace carry::read {

enum class Work { none, pending, done };

/// How the author holds what the words say. It is decided once, in this module.
struct Stance {
  Work work = Work::none;
  bool past = false;        ///< Tells of an earlier state: "previously", "was", "before the fix".
  bool hedged = false;      ///< A guess, a condition or an option: "maybe", "if", "could".
  bool example = false;     ///< Quoted for illustration: "e.g.", a template, an example section.
  bool superseded = false;  ///< In a journal entry that a later one replaces.
};

struct Token {
  enum class Type {
    /// A run without spaces, less the punctuation around it: `src/a.py:12`, `T-104`, `#41`, `1,037`,
    /// `3/17`, `18%`, `6–41%`, `~200`, `200+`, `v1.4.0`, `check()`, `stash@{0}`, `isn't`.
    word,
    code,  ///< A whole code span without its backticks; it may hold spaces.
    link,  ///< A link's destination, after the tokens of its label; or a bare URL.
    mark,  ///< One punctuation character, arrow or emoji.
  };
  Type type = Type::word;
  Span span;
  std::string text;      ///< As written, with escapes resolved.
  std::string folded;    ///< Lower case, NFC, straight apostrophes.
  size_t clause = 0;     ///< Rises at ";", a dash, "but", a new cell, and a full stop within a cell.
  size_t cell = 0;       ///< The column, in a table row.
  Stance stance;         ///< Its clause's.
  bool negated = false;  ///< In the scope of "no", "not", "never", "without".
  bool strong = false;   ///< In bold.
  bool quoted = false;   ///< Between quotation marks.
  bool in_link = false;  ///< Part of a link's label.
  /// The `bit_of` each cue whose match has this token, so that most look-ups end without a search.
  uint64_t cue_bits = 0;
};

constexpr uint64_t bit_of(Cue cue) {
  return uint64_t{1} << (static_cast<uint64_t>(cue) >> 32U) % 64;
}

/// A cue's phrase, at tokens [first, last).
struct CueMatch {
  Cue cue{};
  size_t first = 0;
  size_t last = 0;
};

/// A sentence of prose, a heading, a whole table row, or one line of a fenced block.
struct Sentence {
  Span span;
  size_t block = 0;  ///< Index into Note::blocks.
  std::vector<Token> tokens;
  std::vector<CueMatch> cues;  ///< Every match, nested ones too, ordered by `first`.
  Stance stance;               ///< Of the sentence as a whole.

  /// The first match of the cue that starts in tokens [from, to); null if none.
  const CueMatch* find(Cue cue, size_t from = 0, size_t to = SIZE_MAX) const;
  const CueMatch* find_in_clause(Cue cue, size_t clause) const;
  bool has(Cue cue) const { return find(cue) != nullptr; }
  /// The longest match of the cue that starts at a token, or that ends just before it; null if none.
  const CueMatch* starting_at(Cue cue, size_t token) const;
  const CueMatch* ending_before(Cue cue, size_t token) const;
  /// Whether the token lies within a match of the cue.
  bool covers(Cue cue, size_t token) const;
};

}  // namespace carry::read
