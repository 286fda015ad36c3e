#pragma once

#include <cstddef>

namespace carry::report {

/// The largest count up to `most` that fits, given that all smaller ones do; 0 if none does.
template <typename Fits>
size_t most_that_fit(size_t most, Fits fits) {
  if (fits(most)) return most;
  size_t low = 0;
  for (size_t high = most; high - low > 1;) {
    const size_t middle = low + (high - low) / 2;
    (fits(middle) ? low : high) = middle;
  }
  return low;
}

}  // namespace carry::report
