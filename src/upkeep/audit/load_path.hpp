#pragma once

#include <vector>

#include "carry/upkeep/audit.hpp"
#include "carry/workspace/discovery.hpp"
#include "upkeep/audit/document_cache.hpp"

// The files that a session starts with. None of these is measured yet, but those outside the repository.
namespace carry::upkeep {

/// The instruction files, the notes, and all that they import or tell a session to read first.
std::vector<AuditedFile> follow_load_path(const workspace::Workspace& workspace,
                                          const workspace::Notes& notes, DocumentCache& cache);

/// The clients' own files in the home folder and above the repository, measured.
std::vector<AuditedFile> files_outside(const workspace::Workspace& workspace);

/// Sets a file's bytes, lines and tokens.
void measure(AuditedFile& file, std::string_view bytes);

}  // namespace carry::upkeep
