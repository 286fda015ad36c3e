#pragma once

#include "carry/check/report.hpp"
#include "carry/workspace/disclosure.hpp"

namespace carry::check {

/// Takes out of a note's findings what must not leave the repository. It runs last, so no kind has to
/// think of it. A finding keeps its verdict, and loses a correction that would have copied such text.
void withhold_private_text(NoteReport& note, workspace::Disclosure& disclosure);

}  // namespace carry::check
