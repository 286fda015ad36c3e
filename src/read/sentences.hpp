#pragma once

#include <vector>

#include "carry/read/sentence.hpp"
#include "read/lexicon.hpp"

namespace carry::read {

/// Groups a block's tokens into sentences, or into one if `whole`, each with its cues, clauses,
/// quotations and negation. Stance is left to `decide_stance`.
std::vector<Sentence> form_sentences(std::vector<Token> tokens, bool whole, const Lexicon& lexicon);

}  // namespace carry::read
