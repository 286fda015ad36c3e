#include "carry/base/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "carry/base/text.hpp"

namespace carry {
namespace {

constexpr size_t longest_name = 64;

size_t levenshtein_distance(std::string_view left, std::string_view right) {
  std::vector<size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : left) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == right[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

const std::string* nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string typed = ascii_lower(name.substr(0, longest_name));
  const std::string* nearest = nullptr;
  size_t least = std::max<size_t>(2, typed.size() / 3) + 1;
  for (const std::string& candidate : known) {
    const size_t distance = levenshtein_distance(typed, ascii_lower(candidate.substr(0, longest_name)));
    if (distance < least && distance < candidate.size()) {
      least = distance;
      nearest = &candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
  if (const std::string* const nearest = nearest_name(name, known))
    return fmt::format("did you mean `{}`?", shortened(*nearest, longest_name));
  return known.empty() ? "there is none" : "expected one of: " + shortened(join(known, ", "), 200);
}

}  // namespace carry
