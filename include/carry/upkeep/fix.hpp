#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/upkeep/rewrite.hpp"

// Correcting what is proven untrue.
namespace carry::upkeep {

struct Correction {
  std::string path;
  size_t line = 0;
  std::string_view kind;
  std::string was;
  std::string now;
  std::string obstacle;  ///< Why it is held back; empty if it is made.
};

struct Fixing {
  std::vector<Rewrite> rewrites;  ///< One for each note, changed or not.
  std::vector<Correction> made;
  std::vector<Correction> held_back;
  check::Tally left;  ///< The claims once the corrections are made.
  std::vector<Diagnostic> diagnostics;
};

/// Why a claim's correction must not be put into its author's words, although the claim is proven untrue;
/// empty if it may be.
std::string_view reason_to_keep(const check::NoteReport& note, const check::Checked& checked);

/// Plans the corrections to the notes given, or to all that discovery finds. A fact and the conclusions that
/// rest on it change together or not at all. Nothing is written.
Result<Fixing> fix(const workspace::Workspace& workspace, const std::vector<std::string>& paths = {});

}  // namespace carry::upkeep
