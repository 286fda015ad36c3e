#pragma once

#include "read/work.hpp"

// A clause may hold several phrases that are each true or false by themselves. A denial, a "may" or a past
// tense in one says nothing of the others: "We did not touch the queue | and `N` is 3 | , which may be low".
namespace carry::read {

/// Whether a phrase other than its clause's first starts at the token.
bool starts_phrase(const Sentence& sentence, size_t token);

Range phrase_around(const Sentence& sentence, size_t token);

/// Whether the token is a verb in a past tense, as far as its form and the words before it show.
bool is_past_verb(const Sentence& sentence, size_t token);

}  // namespace carry::read
