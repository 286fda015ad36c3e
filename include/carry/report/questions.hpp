#pragma once

#include <optional>
#include <string>

#include "carry/check/ask.hpp"

namespace carry::report {

inline constexpr size_t usual_prompt_bytes = 24000;

/// A whole prompt for a reader. Evidence is cut to fit, least needed first; questions only if they alone
/// do not fit. Fails if there is no room for even one.
Result<std::string> as_prompt(const check::Asking& asking, size_t most_bytes = usual_prompt_bytes);

/// With a limit, evidence and then questions are cut from the bottom up.
std::string as_json(const check::Asking& asking, std::optional<size_t> most_bytes = {},
                    bool with_features = false);

}  // namespace carry::report
