#pragma once

#include <optional>

#include "carry/check/context.hpp"
#include "carry/read/figure.hpp"

// Figures that git cannot see, such as "312 open orders", and that a probe reads.
namespace carry::check::count_kind {

/// The probe whose `about` names what the figure is of, the most detailed one if several do; null if none.
const workspace::Probe* probe_about(const read::Figure& figure, const Context& context);

/// Judges the figure by the probe's reading while that is current, and else says how to take one.
Finding check_reading(const read::Figure& figure, const workspace::Probe& probe, Context& context);

}  // namespace carry::check::count_kind
