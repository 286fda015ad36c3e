#pragma once

#include <vector>

#include "carry/check/context.hpp"
#include "carry/check/report.hpp"

namespace carry::check {

/// Flags figures that one note repeats from another, where that note has since changed them or they no
/// longer hold there. Call it once every note is checked; `contexts` is in the order of `notes`.
void conclude_across(std::vector<NoteReport>& notes, const std::vector<Context*>& contexts);

}  // namespace carry::check
