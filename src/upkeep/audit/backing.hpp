#pragma once

#include <set>
#include <string>

#include "carry/read/note.hpp"

namespace carry::upkeep {

/// The commits, tests, files, links and quoted output that stand behind a block: in it, in what it
/// introduces, in the other fields of its record ("Symptom:", "Evidence:"), or in a section on the one cause.
std::set<std::string> backing_of(const read::Note& note, size_t block);

}  // namespace carry::upkeep
