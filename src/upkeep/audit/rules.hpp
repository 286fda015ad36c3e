#pragma once

#include <vector>

#include "carry/upkeep/audit.hpp"
#include "upkeep/audit/document_cache.hpp"

namespace carry::upkeep {

/// Applies the audit's rules to measured files. `depth` bounds how many versions of a file are read.
std::vector<Warning> apply_rules(const workspace::Workspace& workspace, const std::vector<AuditedFile>& files,
                                 DocumentCache& cache, size_t depth);

/// The `moved` rule: loaded files that swelled after another was emptied.
std::vector<Warning> moved_diaries(const workspace::Workspace& workspace,
                                   const std::vector<AuditedFile>& files, DocumentCache& cache, size_t depth);

/// Whether enough dated entries have piled up to call the document a journal.
bool is_journal(const read::Note& note);

}  // namespace carry::upkeep
