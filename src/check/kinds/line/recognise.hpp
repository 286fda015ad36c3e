#pragma once

#include <vector>

#include "carry/check/claim.hpp"
#include "carry/read/note.hpp"
#include "check/kinds/line/follow.hpp"

namespace carry::check::line_kind {

/// A claim's operands: "path", "first" and "last", and "rough" after "about" or "~".
void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims);

Lines lines_of(const Claim& claim);

}  // namespace carry::check::line_kind
