#pragma once

#include <vector>

#include "carry/read/note.hpp"

namespace carry::read {

/// The dated or numbered entries of a note that is kept as a journal, in either order.
std::vector<JournalEntry> find_journal(const Note& note);

}  // namespace carry::read
