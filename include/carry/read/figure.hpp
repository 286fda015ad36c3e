#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "carry/read/note.hpp"
#include "carry/read/number.hpp"

namespace carry::read {

enum class Form {
  single,  ///< 17, 18%, 39 KB, three
  ratio,   ///< 3 of 17, 3/17
  range,   ///< 6–41%, [0.06, 0.41]
  margin,  ///< 18% ± 18
};

enum class Slack { exact, about, at_least, more_than, at_most, less_than };

/// What stands before the number, with its space: "about ", "under ". Empty for `exact`.
std::string_view words_for(Slack slack);

/// Tokens [first, last) of a sentence.
struct Tokens {
  size_t first = 0;
  size_t last = 0;

  size_t size() const { return last - first; }
};

/// Word stems, sorted and without repeats.
using Stems = std::vector<std::string>;

/// A quantity in a note. Dates, times, versions and the numbers in names ("phase 3") are none.
struct Figure {
  Form form = Form::single;
  Number first;
  Number second;  ///< A ratio's whole, a range's upper end, a margin.
  Slack slack = Slack::exact;
  std::string unit;  ///< "%", or what is joined to it or is a known unit, in lower case: "kb", "min", "x".
  Span span;
  std::optional<size_t> sentence;  ///< Nothing for a count in front matter.

  size_t opening = 0;  ///< Its first token, or that of the "about" before it.
  Tokens tokens;       ///< Its own.
  Tokens phrase;       ///< The words that follow it: "sampled pages failed".
  Tokens label;        ///< What stands before a colon: "Open items".
  Tokens stretch;      ///< Its part of the clause, between commas and other figures.

  Stems nouns;   ///< Of its phrase, label and column: what it counts.
  Stems topics;  ///< The nouns that name a thing, not its state: "pages" in "3 pages failed".
  Stems words;   ///< Those, its stretch's and its row's name.
  std::vector<Cue> noun_cues;
  std::vector<Cue> word_cues;

  bool is_change = false;   ///< "added 3 tests", "3 new tests", "+3": a step, not a level.
  bool is_past = false;     ///< "was 215", "92 → 104".
  bool is_outcome = false;  ///< "went from 120 to 124": where a step ended, whatever came after.

  bool is_percent() const { return unit == "%"; }
  const Number& number(size_t part) const { return part == 0 ? first : second; }
  /// Whether its nouns, or its words, have the cue.
  bool is(Cue cue) const;
  bool mentions(Cue cue) const;
};

/// "s" for "seconds".
std::string usual_spelling_of_unit(std::string_view unit);

/// The value of a number word at a token, and where the word ends.
std::optional<std::pair<int, size_t>> number_word(const Sentence& sentence, size_t token);

/// A sentence's figures, in order.
std::vector<Figure> read_figures(const Note& note, size_t sentence);

/// Fills in the words around figures whose numbers and tokens are set.
void describe_figures(const Note& note, size_t sentence, std::vector<Figure>& figures);

/// All figures of a note that are in force, in the order of the text, declared counts first.
class Sheet {
 public:
  explicit Sheet(const Note& note);

  const Note& note() const { return *note_; }
  const std::vector<Figure>& figures() const { return figures_; }
  const Figure& operator[](size_t index) const { return figures_[index]; }
  size_t size() const { return figures_.size(); }
  /// The index of the first figure that ends after an offset; `size()` if there is none.
  size_t from(size_t offset) const;
  /// Null for a count in front matter.
  const Sentence* sentence_of(const Figure& figure) const;
  size_t line_of(const Figure& figure) const { return note_->lines.line_of(figure.span.begin); }

 private:
  const Note* note_;
  std::vector<Figure> figures_;
};

/// The first tokens of a cell in a table's row.
Tokens tokens_of_cell(const Sentence& row, size_t cell);

/// The stems of the words in a name or path: "feature_list.json" gives feature, list and json.
Stems stems_of_name(std::string_view name, std::string_view language);
/// The stems of a run of tokens, without numbers and small words.
Stems stems_of(const Note& note, const Sentence& sentence, Tokens tokens);
/// How many stems the two have in common; "fail" also goes with "failur".
size_t shared(const Stems& left, const Stems& right);
/// Whether the two name what they count, and name different things.
bool clash(const Figure& left, const Figure& right);
void merge(Stems& stems, const Stems& more);

}  // namespace carry::read
