#pragma once

#include "carry/rank/features.hpp"

// The logistic model that tests/accuracy/train.py fits.
namespace carry::rank {

/// The chance that the statement is untrue.
double chance_untrue(const Features& features);

/// Whether that chance is high enough for a flag, and there is a change to cite for it.
bool is_suspect(const Features& features);

}  // namespace carry::rank
