#pragma once

#include <string>

#include "carry/check/report.hpp"

namespace carry::report {

/// The report as schemas/check.schema.json describes it, with a final line end.
std::string as_json(const check::Report& report);

}  // namespace carry::report
