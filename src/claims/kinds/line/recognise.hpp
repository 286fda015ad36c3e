#pragma once

#include <vector>

#include "carry/claims/claim.hpp"
#include "carry/read/note.hpp"
#include "claims/kinds/line/follow.hpp"

namespace carry::claims::line_kind {

/// A claim's operands: "path", "first" and "last", and "rough" after "about" or "~".
void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims);

Lines lines_of(const Claim& claim);

}  // namespace carry::claims::line_kind
