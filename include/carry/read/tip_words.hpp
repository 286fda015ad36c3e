#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/read/git_words.hpp"

namespace carry::read {

/// If the sentence gives `names[hash]` as a tip: the name of its branch, or "" for HEAD.
std::optional<std::string> tip_named(const Note& note, const Sentence& sentence,
                                     const std::vector<GitName>& names, size_t hash);

}  // namespace carry::read
