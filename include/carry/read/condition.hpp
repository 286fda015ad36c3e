#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::read::derivations {

/// Counts by name; NaN where one is not known.
using NamedCounts = std::map<std::string, double, std::less<>>;

struct Outcome {
  std::optional<bool> is_met;         ///< Nothing if it turns on an unknown count or a division by zero.
  std::set<std::string> names;        ///< The counts that it uses.
  std::vector<std::string> readings;  ///< What was compared, as "failed / total is 0.15".
};

/// Evaluates a condition such as `wilson_low(failed, audited) < 0.1 and failed < 5`. It has counts, numbers,
/// percentages, + - * / ( ), comparisons, and, or, not, wilson_low and wilson_high. Fails if it is malformed.
Result<Outcome> evaluate(std::string_view condition, const NamedCounts& values);

}  // namespace carry::read::derivations
