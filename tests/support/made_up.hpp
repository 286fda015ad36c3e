#pragma once

#include <string>
#include <string_view>

// Tests assemble their credentials, so that no scanner takes this repository for a leak.
namespace carry::test {

/// Letters and digits that look generated and are nobody's secret.
inline std::string made_up(size_t length) {
  constexpr std::string_view alphabet = "q7Zp2Lm4Xc9Rt3Wb8Nk5Hd6Vf1Gs0";
  std::string text;
  while (text.size() < length) text += alphabet;
  return text.substr(0, length);
}

/// The first or last line of a private key.
inline std::string key_fence(const std::string& end) {
  return "-----" + end + " RSA PRIVATE KEY-----";
}

}  // namespace carry::test
