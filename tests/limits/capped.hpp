#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/sandbox.hpp"

namespace carry::test {

/// Runs the program under caps on its memory and processor time, so that work which grows faster than
/// its input ends in a signal. A sanitized program reserves terabytes, so there only time is capped.
os::Completed run_capped(const Sandbox& sandbox, std::vector<std::string> arguments, std::string input = {});

/// `text` over and over, with each "@" replaced by the round's number, up to about `bytes`.
std::string repeated_fully(size_t bytes, std::string_view text);
/// The same, but a sanitized or unoptimised program is many times slower, and gets a twentieth.
std::string repeated_to(size_t bytes, std::string_view text);

}  // namespace carry::test
