#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace carry::rank {

/// One thing that makes a statement more or less likely to be untrue. They are listed in features.def.
enum class Feature {
#define CARRY_FEATURE(name, weight) name,
#include "carry/rank/features.def"
#undef CARRY_FEATURE
};

/// In log odds. Training starts from these, so whatever decides a feature's value uses them too.
inline constexpr std::array starting_weights = {
#define CARRY_FEATURE(name, weight) weight,
#include "carry/rank/features.def"
#undef CARRY_FEATURE
};
inline constexpr size_t feature_count = starting_weights.size();

/// The features seen for one statement, each from 0 to 1.
class Features {
 public:
  void raise(Feature feature, double strength = 1);
  void raise_if(bool applies, Feature feature) { raise(feature, applies ? 1 : 0); }
  void raise_all(const Features& other);
  void withdraw(Feature feature) { values_[static_cast<size_t>(feature)] = 0; }
  double operator[](Feature feature) const {
    return static_cast<double>(values_[static_cast<size_t>(feature)]);
  }

  /// Those that are above 0.
  std::vector<std::pair<std::string_view, double>> by_name() const;
  /// The log odds by the starting weights, from the features in [first, end).
  double first_guess(Feature first = {}, Feature end = Feature{feature_count}) const;

 private:
  std::array<float, feature_count> values_{};
};

}  // namespace carry::rank
