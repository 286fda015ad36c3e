#pragma once

#include <optional>
#include <vector>

#include "carry/read/note.hpp"

// The signs that work is pending or done. `stance.cpp` weighs them against each other.
namespace carry::read {

/// Tokens [begin, end).
struct Range {
  size_t begin = 0;
  size_t end = 0;
};

std::vector<Range> clauses_of(const Sentence& sentence);

/// The "Next steps" of "Next steps: ..."; empty if the sentence has no label.
Range label_of(const Sentence& sentence);

/// What a heading or label makes of the lines under it; nothing if it does not say.
std::optional<Work> work_of_title(const Sentence& sentence, Range title);

/// By a box, a sign such as ✅, a word such as "DONE" standing apart, or a row's status cell.
Work marked_work(const Note& note, const Block& block);

/// By a clause's own words.
Work work_in_words(const Sentence& sentence, Range clause);

/// Whether a sentence starts as a task does: "Add a retry budget".
bool gives_an_order(const Sentence& sentence);

/// Whether a sentence of running text hands out a task: "Next, write the parser".
bool gives_an_order_in_prose(const Sentence& sentence);

/// Whether a clause says in so many words that something is still to do.
bool says_work_remains(const Sentence& sentence, Range clause);

}  // namespace carry::read
