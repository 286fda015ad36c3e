#pragma once

#include <vector>

#include "carry/check/claim.hpp"
#include "carry/check/context.hpp"

namespace carry::check {

/// A note whose kinds have all run.
struct CheckedNote {
  Context* context = nullptr;
  std::vector<Checked>* claims = nullptr;
};

/// Passes the proven verdicts on figures to the places where notes repeat them, and on to what rests on
/// those.
void follow_repeats(const std::vector<CheckedNote>& notes);

}  // namespace carry::check
