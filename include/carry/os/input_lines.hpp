#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace carry::os {

/// Hands over each line of standard input as soon as it is whole, cut to `most_bytes`, until the input ends
/// or `take` returns false.
void read_input_lines(size_t most_bytes, const std::function<bool(std::string_view line)>& take);

}  // namespace carry::os
