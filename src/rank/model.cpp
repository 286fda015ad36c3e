#include "carry/rank/model.hpp"

#include <cmath>

namespace carry::rank {
namespace {

struct Model {
  std::array<double, feature_count> weights = starting_weights;  // for a feature that is newer than the fit
  double flagging_log_odds = 0;
};

constexpr Model fitted = [] {
  Model model;
#define CARRY_WEIGHT(name, weight) model.weights[static_cast<size_t>(Feature::name)] = (weight);
#define CARRY_FLAG_ABOVE(log_odds) model.flagging_log_odds = (log_odds);
#include "rank/weights.def"
#undef CARRY_WEIGHT
#undef CARRY_FLAG_ABOVE
  return model;
}();

double log_odds(const Features& features) {
  double sum = 0;
  for (size_t i = 0; i < feature_count; ++i) sum += features[static_cast<Feature>(i)] * fitted.weights[i];
  return sum;
}

}  // namespace

double chance_untrue(const Features& features) {
  return 1 / (1 + std::exp(-log_odds(features)));
}

bool is_suspect(const Features& features) {
  return features[Feature::has_change_to_cite] > 0 && log_odds(features) > fitted.flagging_log_odds;
}

}  // namespace carry::rank
