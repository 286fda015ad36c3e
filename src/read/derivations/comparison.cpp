#include <fmt/format.h>

#include <cmath>

#include "carry/read/threshold.hpp"

namespace carry::read::derivations {
namespace {

std::optional<double> quantity_by(Method method, const Derivation& quantity,
                                  const std::vector<double>& inputs) {
  if (quantity.formula == Formula::sum) return inputs.at(0);
  const double whole = inputs.at(1);
  const double part = quantity.of_rest ? whole - inputs.at(0) : inputs.at(0);
  const auto bounds = interval(method, part, whole, quantity.level);
  if (!bounds) return std::nullopt;
  if (quantity.formula == Formula::share) return 100 * part / whole;
  return 100 * (quantity.formula == Formula::low_bound ? bounds->low : bounds->high);
}

bool is_the_limit(double quantity, double limit) {
  constexpr double rounding_error = 1e-9;
  return std::abs(quantity - limit) < rounding_error;
}

bool meets(double quantity, const Threshold& threshold) {
  if (is_the_limit(quantity, threshold.limit))
    return threshold.sense == Slack::at_least || threshold.sense == Slack::at_most;
  return (quantity < threshold.limit) ==
         (threshold.sense == Slack::less_than || threshold.sense == Slack::at_most);
}

/// With as many digits as it takes to tell it from the limit.
std::string apart_from(double limit, double quantity) {
  constexpr int most_decimals = 6;
  Number style;
  while (style.decimals < most_decimals && !is_the_limit(quantity, limit) &&
         written_like(quantity, style) == written_like(limit, style))
    ++style.decimals;
  return written_like(quantity, style);
}

}  // namespace

Comparison compare(const Threshold& threshold, const std::vector<double>& inputs) {
  const Derivation& quantity = threshold.quantity;
  const auto value = quantity_by(quantity.method, quantity, inputs);
  if (!value) return {std::nullopt, inputs_in_words(quantity, inputs) + " is no share"};
  const std::string unit =
      threshold.unit.empty() || threshold.unit == "%" ? threshold.unit : " " + threshold.unit;
  const bool is_met = meets(*value, threshold);
  const std::string amount = apart_from(threshold.limit, *value) + unit;
  const std::string outcome =
      fmt::format("{}{}{:.6g}{}", is_met ? "" : "not ", words_for(threshold.sense), threshold.limit, unit);
  if (quantity.formula == Formula::sum) return {is_met, fmt::format("{} is {}", amount, outcome)};
  const std::string tally =
      fmt::format("{} of {}", plain(quantity.of_rest ? inputs[1] - inputs[0] : inputs[0]), plain(inputs[1]));
  if (quantity.formula == Formula::share)
    return {is_met, fmt::format("{} is {}, {}", tally, amount, outcome)};
  const std::string words = fmt::format("the {} bound for {} is {} ({}), {}",
                                        quantity.formula == Formula::low_bound ? "lower" : "upper", tally,
                                        amount, name_of(quantity.method), outcome);
  const auto exact = quantity_by(Method::clopper_pearson, quantity, inputs);
  if (threshold.names_method || !exact || meets(*exact, threshold) == is_met) return {is_met, words};
  return {std::nullopt, fmt::format("{}, but {}{} by {}", words, apart_from(threshold.limit, *exact), unit,
                                    name_of(Method::clopper_pearson))};
}

}  // namespace carry::read::derivations
