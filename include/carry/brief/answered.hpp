#pragma once

#include <vector>

#include "carry/check/answering.hpp"

namespace carry::brief {

/// `check::record_answers`, and counts the recorded ones for the census of starts.
Result<check::AnswerOutcome> record_and_count_answers(const workspace::Workspace& workspace,
                                                      const std::vector<observe::Reply>& replies);

}  // namespace carry::brief
