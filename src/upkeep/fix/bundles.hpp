#pragma once

#include <string>
#include <vector>

#include "carry/check/report.hpp"

namespace carry::upkeep {

struct PlacedClaim {
  size_t note = 0;  ///< Indexes Report::notes.
  const check::Checked* checked = nullptr;
};

/// Flagged claims that rest on one another, and so are corrected together or not at all.
struct Bundle {
  std::vector<PlacedClaim> correctable;  ///< Never empty.
  std::string obstacle;                  ///< Why they cannot be; empty if they can.
};

bool is_correctable(const check::Checked& checked);

/// Why a flagged claim without a correction holds back those tied to it.
std::string obstacle_text(const check::NoteReport& note, const check::Checked& checked);

std::vector<Bundle> bundles_of(const check::Report& report);

}  // namespace carry::upkeep
