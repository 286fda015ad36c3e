#pragma once

#include <map>
#include <optional>

#include "carry/read/figure.hpp"
#include "check/kinds/count/measuring.hpp"

namespace carry::check::count_kind {

/// How a declared count is taken. Fails if its path leaves the repository or its pattern is not valid.
Result<Measure> measure_of(const read::DeclaredCount& count, Context& context);

/// Recounts a declaration; a bad pattern or column also becomes a diagnostic at its line.
Finding check_declared(const read::DeclaredCount& count, const Then& then, Context& context);

/// Ties the numbers in a note's body to the counts that its front matter declares.
class Declarations {
 public:
  explicit Declarations(Context& context);

  /// Judges a number by the declaration that it repeats; nothing if it repeats none.
  std::optional<Finding> check(const read::Figure& figure, size_t part, const Then& then);

 private:
  Context* context_;
  std::map<double, size_t> uses_in_body_;
  std::map<double, size_t> declared_;
};

}  // namespace carry::check::count_kind
