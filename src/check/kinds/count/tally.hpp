#pragma once

#include <optional>
#include <vector>

#include "carry/read/figure.hpp"
#include "check/kinds/count/subject.hpp"

namespace carry::check::count_kind {

/// Whether a figure counts tests or test files.
bool is_tally(const read::Figure& figure, const read::Note& note);

/// Judges a number of tests: by a recount where the tests declared then give it, else by the change in them.
std::optional<Finding> check_tally(const read::Figure& figure, const std::vector<Subject>& subjects,
                                   const Then& then, Context& context);

}  // namespace carry::check::count_kind
