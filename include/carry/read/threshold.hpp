#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/read/derivation.hpp"

namespace carry::read::derivations {

/// Words that compare a quantity with a limit, as the ground of a decision does: "the lower bound is under
/// 10%". The quantity is not written there, but follows from a figure nearby.
struct Threshold {
  Span span;
  size_t sentence = 0;
  size_t token = 0;

  /// A share, one of its bounds, or a `sum` of the one figure that is the quantity.
  Derivation quantity;
  Slack sense = Slack::less_than;
  double limit = 0;           ///< A share is in percent.
  std::string unit;           ///< Of both.
  Span limit_figure;          ///< Empty if the limit is in words, or is given elsewhere.
  bool names_method = false;  ///< The note shows how its interval was computed.
  bool is_condition = false;  ///< "As long as it is under 10%" does not say that it is.
};

std::vector<Threshold> thresholds_in(const Sheet& sheet, size_t sentence);

struct Comparison {
  std::optional<bool> is_met;  ///< Nothing if there is no quantity, or it turns on the method of an interval.
  std::string words;           ///< "the lower bound of 6 of 17 is 17%, not under 10%".
};

/// With these values for the quantity's inputs.
Comparison compare(const Threshold& threshold, const std::vector<double>& inputs);

}  // namespace carry::read::derivations
