#pragma once

#include <vector>

#include "carry/check/report.hpp"

namespace carry::report {

struct PlacedClaim {
  const check::NoteReport* note = nullptr;
  const check::Checked* checked = nullptr;
};

/// The flagged claims of all notes, for readers that may show only the first few: conclusions that have
/// fallen, other proofs, a reader's judgements, then suspicions. With `unknown_too`, those come last.
std::vector<PlacedClaim> gravest_first(const check::Report& report, bool unknown_too);

}  // namespace carry::report
