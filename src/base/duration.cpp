#include "carry/base/duration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace carry {

Result<std::chrono::milliseconds> parse_duration(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, double>, 5> units{
      {{"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}, {"d", 86400e3}}};
  static constexpr std::string_view figures = "0123456789.";
  constexpr double ten_years = 3650 * 86400e3;
  const auto malformed = fail("`{}` is not a duration such as 500ms, 10s, 45m or 1h30m", text);
  if (text.empty()) return malformed;
  double total = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string number(rest.substr(0, rest.find_first_not_of(figures)));
    rest.remove_prefix(number.size());
    const std::string_view name = rest.substr(0, rest.find_first_of(figures));
    rest.remove_prefix(name.size());
    const auto* const unit =
        std::ranges::find(units, number == text ? "s" : name, &decltype(units)::value_type::first);
    char* end = nullptr;
    const double amount = std::strtod(number.c_str(), &end);
    if (number.empty() || *end != '\0' || unit == units.end()) return malformed;
    total += amount * unit->second;
  }
  if (total > ten_years) return fail("`{}` is longer than ten years", text);
  return std::chrono::milliseconds(std::llround(total));
}

}  // namespace carry
