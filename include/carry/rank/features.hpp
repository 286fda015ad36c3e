#pragma once

#include <array>
#include <cstddef>

namespace carry::rank {

/// One thing that makes a statement more or less likely to be untrue. They are listed in features.def.
enum class Feature {
#define CARRY_FEATURE(name, weight) name,
#include "carry/rank/features.def"
#undef CARRY_FEATURE
};

inline constexpr std::array starting_weights = {
#define CARRY_FEATURE(name, weight) weight,
#include "carry/rank/features.def"
#undef CARRY_FEATURE
};

/// The features seen for one statement, each from 0 to 1.
class Features {
 public:
  void raise(Feature feature, double strength = 1);
  void raise_all(const Features& other);
  void withdraw(Feature feature) { values_[static_cast<size_t>(feature)] = 0; }
  double operator[](Feature feature) const { return values_[static_cast<size_t>(feature)]; }

  /// The log odds that the statement is untrue.
  double score() const { return sum_of(0, values_.size()); }
  /// The part of the score that is owed to this work, not to its wording or to other items' fate.
  double evidence() const;

 private:
  double sum_of(size_t first, size_t end) const;

  std::array<double, starting_weights.size()> values_{};
};

}  // namespace carry::rank
