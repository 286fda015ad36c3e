#include "carry/rank/features.hpp"

#include <algorithm>

namespace carry::rank {

void Features::raise(Feature feature, double strength) {
  double& value = values_[static_cast<size_t>(feature)];
  value = std::max(value, strength);
}

void Features::raise_all(const Features& other) {
  for (size_t i = 0; i < values_.size(); ++i) values_[i] = std::max(values_[i], other.values_[i]);
}

double Features::evidence() const {
  return sum_of(static_cast<size_t>(Feature::wanted_name_appeared),
                static_cast<size_t>(Feature::siblings_done));
}

double Features::sum_of(size_t first, size_t end) const {
  double sum = 0;
  for (size_t i = first; i < end; ++i) sum += values_[i] * starting_weights[i];
  return sum;
}

}  // namespace carry::rank
