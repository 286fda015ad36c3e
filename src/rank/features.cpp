#include "carry/rank/features.hpp"

#include <algorithm>

namespace carry::rank {

std::vector<std::pair<std::string_view, double>> Features::by_name() const {
  constexpr std::array<std::string_view, feature_count> names = {
#define CARRY_FEATURE(name, weight) #name,
#include "carry/rank/features.def"
#undef CARRY_FEATURE
  };
  std::vector<std::pair<std::string_view, double>> raised;
  for (size_t i = 0; i < feature_count; ++i) {
    if (values_[i] > 0) raised.emplace_back(names[i], values_[i]);
  }
  return raised;
}

void Features::raise(Feature feature, double strength) {
  float& value = values_[static_cast<size_t>(feature)];
  value = std::clamp(static_cast<float>(strength), value, 1.0F);
}

void Features::raise_all(const Features& other) {
  for (size_t i = 0; i < values_.size(); ++i) values_[i] = std::max(values_[i], other.values_[i]);
}

double Features::first_guess(Feature first, Feature end) const {
  double sum = 0;
  for (auto i = static_cast<size_t>(first); i < static_cast<size_t>(end); ++i)
    sum += static_cast<double>(values_[i]) * starting_weights[i];
  return sum;
}

}  // namespace carry::rank
