#pragma once

#include <string>

#include "carry/check/answering.hpp"
#include "carry/report/style.hpp"

namespace carry::report {

/// A line for each answer that was recorded, then their number.
std::string recorded_text(const check::AnswerOutcome& outcome, const Style& style);
std::string as_json(const check::AnswerOutcome& outcome);

}  // namespace carry::report
