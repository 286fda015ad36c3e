#pragma once

#include <string_view>

namespace carry::hook {

/// The text of a file in hooks/, which is built into the program; empty if there is none.
std::string_view shipped(std::string_view path);

}  // namespace carry::hook
