#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/read/git_words.hpp"
#include "carry/read/note.hpp"

// How the kinds about code read a sentence.
namespace carry::read {

/// A name from a program, as a note writes it: `parse()`, `Pool::acquire`, MAX_RETRIES, `<Card />`.
struct Name {
  std::string name;
  std::string owner;  ///< The part before the last ".", "::" or "#".
  std::string file;   ///< From `src/a.py::name`.
  size_t offset = 0;  ///< Of the name within the token's text.
  /// No word of prose looks like it: it has an underscore, an inner capital or parentheses.
  bool is_distinct = false;
};

std::optional<Name> read_name(const Token& token);

/// The length of the identifier at the start of `text`.
size_t identifier_length(std::string_view text);
bool is_distinct_name(std::string_view name);

/// Whether the token is stated as true now: not past, denied, guessed, or said to be removed or replaced.
bool is_asserted(const Note& note, const Sentence& sentence, size_t token);

/// The token at `index`, which may lie outside the sentence; then an empty mark.
const Token& token_at(const Sentence& sentence, size_t index);

/// Where `part` of a token's text, which starts at `offset` there, lies in the note.
Span span_within(const Note& note, const Token& token, size_t offset, size_t size);

/// The indexes of the tokens near one, nearest first, so that a huge sentence costs no more than a long one.
std::vector<size_t> tokens_around(const Sentence& sentence, size_t token);

/// The paths near a token whose shape leaves no doubt, nearest first.
std::vector<std::string> sure_paths(const Sentence& sentence, size_t around);

/// The only path in the line or heading that introduces the sentence.
std::optional<std::string> path_above(const Note& note, const Sentence& sentence);

}  // namespace carry::read
