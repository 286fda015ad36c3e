#pragma once

#include <vector>

#include "carry/upkeep/audit.hpp"

namespace carry::upkeep {

/// Whether a document reads as a session's working state, whatever its name.
bool holds_state(const read::Note& note);

/// The state files that are not among the `known` ones, not yet measured.
std::vector<AuditedFile> find_state_files(const workspace::Workspace& workspace,
                                          const std::vector<AuditedFile>& known);

}  // namespace carry::upkeep
