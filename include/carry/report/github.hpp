#pragma once

#include <string>

#include "carry/check/report.hpp"
#include "carry/report/style.hpp"

namespace carry::report {

/// Annotations for GitHub Actions, the gravest first. With `all`, unknown claims become notices.
std::string as_github(const check::Report& report, const Style& style, bool all = false);

/// Every flag as a Markdown table, since a step shows only ten annotations of each level.
std::string as_step_summary(const check::Report& report, const Style& style);

}  // namespace carry::report
