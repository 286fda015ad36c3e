#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"

namespace carry::workspace {

struct Budget {
  std::string glob;
  size_t limit = 0;
  bool in_lines = false;  ///< Otherwise in bytes.
};

/// `.carry.yml`. Paths and globs are relative to the root and may hold `{role}`.
struct Config {
  std::optional<std::string> carry;
  std::vector<std::string> standing;
  std::vector<std::string> pinned;
  std::vector<Budget> budgets;
  std::vector<std::string> reviews;
  std::optional<size_t> context_tokens;
  bool finds_standing = true;  ///< False once `standing` is given, even as an empty list.
};

inline constexpr std::string_view config_file = ".carry.yml";

/// Reads the file's bytes. An error names the line and the cause.
Result<Config> parse_config(std::string_view bytes);

}  // namespace carry::workspace
