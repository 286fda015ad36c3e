#pragma once

#include <string>
#include <vector>

#include "carry/upkeep/audit.hpp"

namespace carry::upkeep {

/// Counts the transcripts below `folder` that name each memory file: the audited ones that no client loads
/// by itself, and those in the repository's and the transcripts' memory folders.
Result<Reach> measure_reach(const workspace::Workspace& workspace, const std::vector<AuditedFile>& files,
                            const std::string& folder, std::vector<Diagnostic>& diagnostics);

}  // namespace carry::upkeep
