#pragma once

#include <string>
#include <string_view>

#include "carry/text/cue.hpp"

namespace carry {

/// Whether a folded word is by itself a phrase of the cue, in English or in the language.
bool word_has(Cue cue, std::string_view word, std::string_view language);

/// A folded word's stem.
std::string stem_of(std::string_view word, std::string_view language = "en");

}  // namespace carry
