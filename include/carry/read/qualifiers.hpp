#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/read/figure.hpp"

// The words around a figure, and which of them a way of counting fails to explain. A measure that gives the
// author's number is the author's only if it also accounts for the author's words.
namespace carry::read {

/// What words say of the things that they count.
enum class State { any, good, bad, open };
State state_of(const Figure& figure, const Note& note);

/// A word near a figure that is neither a path nor a small word.
struct Qualifier {
  const Sentence* sentence = nullptr;
  size_t token = 0;
  Stems stems;
  bool is_before = false;  ///< It precedes the figure and its label, as "parser" does in "the parser has 3".
  bool owns = false;       ///< It is what has the things: "parser" there, and `TestRetry` anywhere.

  const Token& word() const { return sentence->tokens[token]; }
  /// Also by a part of a word such as "112-line".
  bool has(Cue cue) const;
};

/// In the order of the text. A cell without words of its own has those of its row and column.
std::vector<Qualifier> qualifiers_of(const Figure& figure, const Note& note);

/// The class or other name that the things belong to: `TestRetry` in "`TestRetry` has 3 tests".
std::optional<std::string> owner_named_by(const Figure& figure, const Note& note);

/// The words that a way of counting accounts for.
struct Meaning {
  std::vector<Cue> nouns;    ///< For the things in general: "files".
  Stems names;               ///< For these very things: "migrations", in `db/migrations/`.
  std::vector<Cue> implied;  ///< Words that narrow nothing: "unit", of tests.
  Stems implied_words;

  bool is_noun(const Qualifier& qualifier) const;
};

/// What a meaning leaves unexplained.
struct Leftovers {
  bool has_noun = false;     ///< Not in "17 duplicates", of rows.
  bool is_named = false;     ///< The noun is one of the `names`.
  bool has_owner = false;    ///< "The parser has 3 tests".
  bool is_narrowed = false;  ///< "3 files need work", "3 broken files".
  size_t modifiers = 0;      ///< "3 regression tests": perhaps all of them, perhaps some.
  size_t others = 0;         ///< Before the figure, or said of "all 3".

  /// Whether a measure that gave the number is surely the author's.
  bool allow_proof() const { return has_noun && !is_narrowed && (is_named || !has_owner); }
  /// Whether it is the author's even if it never gave the number.
  bool are_none() const { return allow_proof() && !has_owner && modifiers + others == 0; }
};

Leftovers leftovers_of(const std::vector<Qualifier>& qualifiers, const Figure& figure, const Note& note,
                       const Meaning& meaning);
Leftovers leftovers_of(const Figure& figure, const Note& note, const Meaning& meaning);

}  // namespace carry::read
