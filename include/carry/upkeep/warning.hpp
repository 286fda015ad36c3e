#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

// The audit's findings, for the commands that show them in passing.
namespace carry::upkeep {

struct Warning {
  /// "over-budget", "journal", "moved", "awaiting-promotion", "unbacked", "promoted" or "misplaced-rule".
  std::string_view rule;
  std::string path;
  size_t line = 1;
  std::string message;  ///< One short fact. It may quote the note, so make it printable before showing it.
  std::string advice;   ///< What to do about it.
};

/// The warnings for what this session loads, most pressing first. It reuses the notes that the report has
/// parsed, reads little history, and gives what it has when the repository's deadline passes.
std::vector<Warning> boot_warnings(const workspace::Workspace& workspace, const check::Report& report);

/// One note's `unbacked` and `promoted` warnings, by line. Ask before the note is saved or after.
std::vector<Warning> belief_warnings(const workspace::Workspace& workspace, const check::NoteReport& note);

}  // namespace carry::upkeep
