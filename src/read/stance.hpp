#pragma once

#include "carry/read/note.hpp"

namespace carry::read {

/// Gives every sentence and token its stance, from the sections around it, boxes, markers and its own
/// words. `is_to_do_list` makes an unmarked item pending.
void decide_stance(Note& note, bool is_to_do_list);

/// The same for a sentence that stands alone.
void decide_stance(Sentence& sentence);

}  // namespace carry::read
