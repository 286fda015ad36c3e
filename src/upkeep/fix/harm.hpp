#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "upkeep/fix/bundles.hpp"

// The check is the judge of corrections.
namespace carry::upkeep {

/// A note, a line and a kind. Corrections keep lines where they are, so it names a claim before and after.
using Site = std::tuple<size_t, size_t, std::string_view>;

Site site_of(const check::Report& report, PlacedClaim claim);

/// The bundles that do harm, each with what it is: the corrected words are still flagged, a conclusion is
/// stranded, or another flag is lost. One check judges all of them.
std::map<const Bundle*, std::string> harm_done(const check::Report& before, const check::Report& after,
                                               const std::vector<const Bundle*>& bundles);

}  // namespace carry::upkeep
