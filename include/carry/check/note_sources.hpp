#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/check.hpp"

namespace carry::check {

/// The notes that arguments name: files, folders of notes, or - for a draft, which is read
/// from standard input unless it is given.
Result<std::vector<NoteSource>> named_sources(const workspace::Workspace& workspace,
                                              const std::vector<std::string>& arguments,
                                              const std::optional<std::string>& draft = {});

}  // namespace carry::check
