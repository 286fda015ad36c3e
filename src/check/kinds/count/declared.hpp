#pragma once

#include <optional>

#include "carry/read/figure.hpp"
#include "check/kinds/count/measure.hpp"

namespace carry::check::count_kind {

/// How a declared count is taken. Fails if its path leaves the repository or its pattern is not valid.
Result<Measure> measure_of(const read::DeclaredCount& count, Context& context);

/// Recounts a declaration; a bad pattern or column also becomes a diagnostic at its line.
Finding check_declared(const read::DeclaredCount& count, const Then& then, Context& context);

/// Judges a number in the body by the declaration that it repeats; nothing if it repeats none.
std::optional<Finding> check_by_declaration(const read::Figure& figure, size_t part, const Then& then,
                                            Context& context);

}  // namespace carry::check::count_kind
