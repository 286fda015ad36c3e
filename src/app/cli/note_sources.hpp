#pragma once

#include <string>
#include <vector>

#include "carry/check/check.hpp"

namespace carry::cli {

/// The notes that arguments name: files, folders of notes, or - for a draft on standard input.
Result<std::vector<check::NoteSource>> named_sources(const workspace::Workspace& workspace,
                                                     const std::vector<std::string>& arguments);

}  // namespace carry::cli
