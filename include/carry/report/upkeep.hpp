#pragma once

#include <string>
#include <vector>

#include "carry/report/style.hpp"
#include "carry/upkeep/audit.hpp"
#include "carry/upkeep/draft.hpp"
#include "carry/upkeep/fix.hpp"
#include "carry/upkeep/log.hpp"
#include "carry/upkeep/prune.hpp"

// The reports of audit, prune, fix and log. Each ends with a line end.
namespace carry::report {

std::string audit_text(const upkeep::Audit& audit, const Style& style);
/// As schemas/audit.schema.json describes it.
std::string audit_json(const upkeep::Audit& audit);

/// With `all`, a long history is listed in full.
std::string log_text(const upkeep::NoteLog& log, const Style& style, bool all = false);
/// As schemas/log.schema.json describes it.
std::string log_json(const upkeep::NoteLog& log);

/// The diff, what is kept and why, and how to get the rest back.
std::string pruning_text(const upkeep::Pruning& pruning, bool written, const Style& style);
/// The diffs, and the corrections that are held back.
std::string fixing_text(const upkeep::Fixing& fixing, bool written, const Style& style);

/// A unified diff, with paths from the root; empty if nothing changes.
std::string diff_text(const upkeep::Rewrite& rewrite, const Style& style);

/// Where the draft went, and what became of the old text.
std::string draft_text(const upkeep::WrittenDraft& draft, const Style& style);

}  // namespace carry::report
