#pragma once

#include <optional>
#include <vector>

#include "check/kinds/derived/formula.hpp"

// Finds which figures a conclusion rests on. Candidates come from words and layout alone; the arithmetic only
// picks among them, since a few small numbers reproduce almost any figure by chance.
namespace carry::check::derived_kind {

/// In the order of the text.
std::vector<Site> sites_of(const Sheet& sheet);

std::vector<Derivation> candidates_for(const Site& site, const Sheet& sheet);

/// The most closely tied candidate that reproduces the site; nothing if none does, or two unlike ones do.
std::optional<Derivation> derive(const Site& site, const std::vector<Derivation>& candidates,
                                 const Sheet& sheet);

/// Percentages and intervals; totals, remainders, means and the like; rankings.
void add_shares(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates);
void add_amounts(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates);
void add_rankings(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates);

}  // namespace carry::check::derived_kind
