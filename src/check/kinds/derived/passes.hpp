#pragma once

#include <vector>

#include "carry/read/page.hpp"
#include "check/kinds/count/measuring.hpp"

// The sources of edges between claims, in the order in which they run. Each adds or revises claims.
namespace carry::check::derived_kind {

using namespace read::derivations;
using count_kind::sheet_of;
using read::Figure;
using read::Form;
using read::Sheet;

inline constexpr std::string_view own_name = "derived";
/// The reason of a comparison with a limit that could be made.
inline constexpr std::string_view threshold_reason = "threshold";

/// Whether the claim is about a number: one that is counted, or one that is worked out.
inline bool is_figure(const Checked& claim) {
  return claim.traits().is_count || claim.traits().is_conclusion;
}

/// Figures that repeat one which has changed, in this note or another.
void conclude_repeats(std::vector<Checked>& checked, Context& context);
/// Figures and rankings that follow from other figures, as these stand or as they stood.
void conclude_arithmetic(std::vector<Checked>& checked, Context& context);
/// The front matter's `conclusions`.
void conclude_decisions(std::vector<Checked>& checked, Context& context);
/// What "so", "therefore" and "because" tie to a flagged or edited premise. It can be run again.
void conclude_wording(std::vector<Checked>& checked, Context& context);

/// Adds a claim, and gives its id.
std::string add_claim(std::vector<Checked>& checked, std::string_view kind, Claim claim, Finding finding,
                      std::vector<std::string> depends_on, Context& context);

/// Takes over a premise's evidence and command.
void rest_on(Finding& finding, const Finding& premise);

}  // namespace carry::check::derived_kind
