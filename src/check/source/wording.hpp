#pragma once

#include <string>
#include <vector>

#include "carry/check/context.hpp"
#include "check/source/wording.hpp"

namespace carry::check::source {

/// A record of finished work stays true of its time when the code later loses what it names, so there
/// a `stale` that has no correction is only `suspect`.
Finding allowing_for_history(Finding found, const read::Token& token);

/// The files that a claim's sentence names, nearest first; if none, those of the line that introduces it.
std::vector<std::string> files_near(const Claim& claim, Context& context);

}  // namespace carry::check::source
