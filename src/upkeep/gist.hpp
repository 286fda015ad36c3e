#pragma once

#include <string>
#include <vector>

#include "carry/read/sentence.hpp"

// Telling that two sentences say the same thing.
namespace carry::upkeep {

/// The stems of the words that carry a sentence's meaning, sorted and without repeats.
using Gist = std::vector<std::string>;

/// Labels ("Lesson:") and hedges are left out, so a guess and the fact that it became have one gist.
Gist gist_of(const read::Sentence& sentence, std::string_view language);

bool is_negative(const read::Sentence& sentence);

}  // namespace carry::upkeep
