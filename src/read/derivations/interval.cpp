#include "carry/read/interval.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace carry::read::derivations {
namespace {

/// Where a rising function reaches a value.
template <typename Function>
double bisect(double low, double high, double wanted, Function rising) {
  constexpr int halvings = 44;
  for (int i = 0; i < halvings; ++i) {
    const double middle = (low + high) / 2;
    (rising(middle) < wanted ? low : high) = middle;
  }
  return (low + high) / 2;
}

/// P(X >= hits) for a binomial X whose chance is at most hits / trials, so that the terms only fall.
double upper_tail(double hits, double trials, double chance) {
  double term = std::exp(std::lgamma(trials + 1) - std::lgamma(hits + 1) - std::lgamma(trials - hits + 1) +
                         hits * std::log(chance) + (trials - hits) * std::log1p(-chance));
  double sum = term;
  for (auto step = 0L; hits + static_cast<double>(step) < trials && term > sum * 1e-13; ++step) {
    const double at = hits + static_cast<double>(step);
    term *= (trials - at) / (at + 1) * chance / (1 - chance);
    sum += term;
  }
  return sum;
}

double exact_low(double hits, double trials, double level) {
  if (hits == 0) return 0;
  return bisect(0, hits / trials, (1 - level) / 2,
                [&](double chance) { return upper_tail(hits, trials, chance); });
}

}  // namespace

std::string_view name_of(Method method) {
  constexpr std::array<std::string_view, 3> names = {"Wilson", "Clopper-Pearson", "normal approximation"};
  return names.at(static_cast<size_t>(method));
}

double z_score(double level) {
  return bisect(0, 10, level, [](double z) { return std::erf(z / std::numbers::sqrt2); });
}

std::optional<Interval> interval(Method method, double hits, double trials, double level) {
  if (!(hits >= 0 && hits <= trials && trials > 0 && level > 0 && level < 1)) return std::nullopt;
  // Above this the sum is slow and Wilson's bounds agree with it to more digits than anyone writes.
  constexpr double most_exact_trials = 1e6;
  if (method == Method::clopper_pearson && trials <= most_exact_trials) {
    return Interval{exact_low(hits, trials, level), 1 - exact_low(trials - hits, trials, level)};
  }
  const double z = z_score(level);
  const double share = hits / trials;
  const double pull = method == Method::normal ? 0 : z * z / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double margin = z * std::sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull);
  return Interval{hits == 0 ? 0 : std::max(0.0, centre - margin),
                  hits == trials ? 1 : std::min(1.0, centre + margin)};
}

}  // namespace carry::read::derivations
