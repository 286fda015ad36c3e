#pragma once

#include <string>
#include <vector>

#include "carry/read/note.hpp"

namespace carry::read {

/// Work that a note says is still to do.
struct OpenStep {
  size_t block = 0;
  size_t line = 0;
  std::string text;  ///< Its first sentence, without the list's marker or the box.
};

/// The open boxes, and the unfinished items under a title such as "Next steps". What the note puts off
/// ("Ideas for later", "out of scope"), strikes through or has superseded is no open step.
std::vector<OpenStep> open_steps(const Note& note);

}  // namespace carry::read
