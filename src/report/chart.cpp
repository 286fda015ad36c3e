#include "carry/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace carry::report {

std::string sparkline(const std::vector<size_t>& values, size_t width) {
  constexpr std::array<std::string_view, 8> bars = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::vector<double> means(std::min(width, values.size()));
  for (size_t bar = 0; bar < means.size(); ++bar) {
    const size_t begin = bar * values.size() / means.size();
    const size_t end = (bar + 1) * values.size() / means.size();
    for (size_t i = begin; i < end; ++i) means[bar] += static_cast<double>(values[i]);
    means[bar] /= static_cast<double>(end - begin);
  }
  std::string line;
  const double largest = means.empty() ? 0 : std::ranges::max(means);
  for (const double mean : means) {
    line += bars.at(mean > 0 ? static_cast<size_t>(std::ceil(mean / largest * 7)) : 0);
  }
  return line;
}

std::string progress_bar(size_t done, size_t total) {
  constexpr size_t width = 20;
  const size_t filled = total == 0 ? width : std::min(done, total) * width / total;
  return fmt::format("[{}{}] {}/{}", std::string(filled, '#'), std::string(width - filled, '-'), done, total);
}

}  // namespace carry::report
