#pragma once

#include <string_view>
#include <vector>

#include "carry/read/note.hpp"
#include "read/lexicon.hpp"
#include "read/markdown.hpp"
#include "read/mask.hpp"

namespace carry::read {

/// Fills the note's blocks and sentences. It sees the structure that people give a note beyond its
/// markup: a statement on each line, a line in bold or capitals as a title, "Next:" before a list.
void lay_out(const std::vector<RawBlock>& raw_blocks, const Masked& masked, const Lexicon& lexicon,
             Note& note);

}  // namespace carry::read
