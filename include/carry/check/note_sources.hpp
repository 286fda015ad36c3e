#pragma once

#include <string>
#include <vector>

#include "carry/check/check.hpp"

namespace carry::check {

/// The notes that arguments name: files, folders of notes, or - for a draft on standard input.
Result<std::vector<NoteSource>> named_sources(const workspace::Workspace& workspace,
                                              const std::vector<std::string>& arguments);

}  // namespace carry::check
