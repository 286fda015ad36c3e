#pragma once

#include <optional>
#include <vector>

#include "carry/read/figure.hpp"
#include "check/kinds/count/measuring.hpp"

namespace carry::check::count_kind {

/// One number of a figure, as a statement about an amount.
struct Stated {
  read::Number number;
  read::Slack slack = read::Slack::exact;
  std::string unit;  ///< "kb" and the like, for a size.

  /// Whether the statement is true of an amount.
  bool fits(double amount) const;
  bool is_bound() const { return slack != read::Slack::exact && slack != read::Slack::about; }
};

Stated stated(const read::Figure& figure, size_t part);
/// 1024 for "kb"; 0 for what is no unit of size.
double bytes_per(std::string_view unit);

/// Finds the measures that gave the number when it was written, and applies them now. Nothing if none gave it
/// then and none gives it now.
std::optional<Finding> recount(const Stated& said, std::vector<Measure> measures, const Then& then,
                               Context& context);

/// Judges a number by the one measure that it must mean, whatever that gave then.
Finding recount_by(const Stated& said, const Measure& measure, const Then& then, Context& context);

/// Cites the commit, or the uncommitted change, that last altered the amount.
void cite_recount(Finding& finding, const Measure& measure, const Then& then, Context& context);

}  // namespace carry::check::count_kind
