#pragma once

#include <string>
#include <vector>

#include "carry/read/note.hpp"

// How one loaded file makes a session load others.
namespace carry::upkeep {

struct Pointer {
  std::string target;  ///< As written, but with any placeholder for the role as `{role}`.
  size_t line = 0;
};

/// The `@path` imports outside code spans, fences and comments.
std::vector<Pointer> imports_in(const read::Note& note);

/// What the text tells every session to read at its start.
std::vector<Pointer> reading_orders_in(const read::Note& note);

}  // namespace carry::upkeep
