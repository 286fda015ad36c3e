#pragma once

#include <string>
#include <string_view>

#include "carry/check/report.hpp"

namespace carry::report {

/// SARIF 2.1.0, with a rule for each kind of claim. With `all`, unknown claims become notes.
std::string as_sarif(const check::Report& report, std::string_view program_version, bool all = false);

}  // namespace carry::report
