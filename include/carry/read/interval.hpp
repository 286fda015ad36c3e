#pragma once

#include <optional>
#include <string_view>

namespace carry::read::derivations {

/// The confidence level where a note states none.
inline constexpr double usual_level = 0.95;

enum class Method { wilson, clopper_pearson, normal };

std::string_view name_of(Method method);

/// Bounds of a proportion, within [0, 1].
struct Interval {
  double low = 0;
  double high = 0;
};

/// The two-sided interval for `hits` of `trials` at a level such as 0.95. Nothing unless 0 <= hits <= trials,
/// 0 < trials and 0 < level < 1.
std::optional<Interval> interval(Method method, double hits, double trials, double level = usual_level);

/// The z that leaves `level` of the normal distribution between -z and z.
double z_score(double level);

}  // namespace carry::read::derivations
