#include "carry/upkeep/size.hpp"

#include <fmt/format.h>

#include "carry/base/text.hpp"

namespace carry::upkeep {

std::string size_text(size_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  const bool in_megabytes = bytes >= size_t{1000} * 1024;
  const double amount = static_cast<double>(bytes) / (in_megabytes ? 1024.0 * 1024.0 : 1024.0);
  const std::string digits = amount < 9.95 ? fmt::format("{:.1f}", amount) : fmt::format("{:.0f}", amount);
  return replace_all(digits, ".0", "") + (in_megabytes ? " MB" : " KB");
}

size_t estimated_tokens(std::string_view text) {
  // Four ASCII characters make a token, as do two letters of another alphabet, or one ideograph.
  size_t quarters = 0;
  for (size_t offset = 0; offset < text.size();) {
    const char32_t code_point = next_code_point(text, offset);
    quarters += 1U + (code_point >= 0x80 ? 1U : 0U) + (code_point >= 0x2E80 ? 2U : 0U);
  }
  return (quarters + 3) / 4;
}

}  // namespace carry::upkeep
