#pragma once

#include <vector>

#include "carry/read/note.hpp"
#include "carry/text/stems.hpp"

namespace carry::evidence {

/// A sentence, a list item or a table row.
struct Statement {
  Span span;
  size_t first_sentence = 0;  ///< Its sentences are [first_sentence, end_sentence).
  size_t end_sentence = 0;
  bool says_something = true;  ///< False for a label, a plain heading or a line of code.
};

/// All but examples and superseded journal entries, in the order of the text.
std::vector<Statement> statements_of(const read::Note& note);

struct QueryWord {
  WordKey key = 0;
  double weight = 1;
  bool is_own = true;  ///< The statement has it, and not only a heading above.
};
/// The words by which evidence for a statement is looked for, each once.
using Query = std::vector<QueryWord>;

/// One for each statement. A word that is all over the note, or all over any project, weighs less.
std::vector<Query> queries_for(const std::vector<Statement>& statements, const read::Note& note);

}  // namespace carry::evidence
