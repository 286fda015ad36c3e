#pragma once

#include <vector>

#include "carry/check/check.hpp"

namespace carry::check {

/// Checks notes that have different readers, such as the roles' carries. No verdict passes from one to
/// another, so two threads share them. Fails if one cannot be read.
Result<std::vector<NoteReport>> check_apart(const workspace::Workspace& workspace,
                                            std::vector<NoteSource> notes);

}  // namespace carry::check
