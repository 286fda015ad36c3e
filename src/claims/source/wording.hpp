#pragma once

#include <string>
#include <vector>

#include "carry/claims/context.hpp"
#include "claims/source/wording.hpp"

namespace carry::claims::source {

/// A record of finished work stays true of its time when the code later loses what it names, so there
/// a `stale` that has no correction is only `suspect`.
Finding allowing_for_history(Finding found, const read::Token& token);

/// The files that a claim's sentence names, nearest first; if none, those of the line that introduces it.
std::vector<std::string> files_near(const Claim& claim, Context& context);

}  // namespace carry::claims::source
