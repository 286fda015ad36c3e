#pragma once

#include <string>

#include "carry/check/report.hpp"
#include "carry/report/style.hpp"

namespace carry::report {

/// Annotations for GitHub Actions, proven claims first. With `all`, unknown claims become notices.
std::string as_github(const check::Report& report, const Style& style, bool all = false);

}  // namespace carry::report
