#pragma once

#include <vector>

#include "carry/read/note.hpp"

namespace carry::read {

/// The dated or numbered entries of a note that is kept as a journal, in any order. Blocks of standing text
/// that the markup puts under an entry's heading are moved from under it.
std::vector<JournalEntry> find_journal(Note& note, const LastAdded& last_added);

}  // namespace carry::read
