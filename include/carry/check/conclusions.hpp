#pragma once

#include <set>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/check/report.hpp"

namespace carry::check {

// The reasons of a decision whose ground was worked out again.
inline constexpr std::string_view decision_stands = "decision-stands";
inline constexpr std::string_view decision_fallen = "decision-fallen";

/// The note's decisions that still stand although a figure beneath them is no longer true.
std::set<const Checked*> decisions_that_outlive_their_figures(const NoteReport& note);

/// Flags figures that one note repeats from another, where that note has since changed them or they no
/// longer hold there. Call it once every note is checked; `contexts` is in the order of `notes`.
void conclude_across(std::vector<NoteReport>& notes, const std::vector<Context*>& contexts);

}  // namespace carry::check
