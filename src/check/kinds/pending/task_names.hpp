#pragma once

#include <string_view>
#include <vector>

#include "check/kinds/pending/pending.hpp"

// The paths, identifiers and code that an item names, and what it wishes for them.
namespace carry::check::pending_kind {

/// Adds token `i` to the item's names, if it is one.
void add_name(const read::Sentence& sentence, size_t i, bool in_head, Task& task);

/// The telling ones of the fenced lines that follow a block, or that lie in a heading's section.
std::vector<std::string_view> snippet_below(const read::Note& note, size_t block);

/// A file that leads its line is itself the work, where a sign marks it or its list is of things to create.
void wish_for_listed_file(const read::Note& note, const read::Sentence& lead, Task& task);

}  // namespace carry::check::pending_kind
