#pragma once

#include <chrono>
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

inline constexpr std::chrono::milliseconds default_max_age = std::chrono::hours(1);
/// The name under which pull requests and issues are observed. No probe may have it.
inline constexpr std::string_view forge_name = "forge";

/// A command that `carry observe` runs to see what git cannot.
struct Probe {
  std::string name;
  std::vector<std::string> run;  ///< The program and its arguments, started at the root.
  std::string junit;             ///< The report that it writes, as a file, folder or glob; may be empty.
  std::string about;             ///< What its output is the value of; empty for a run.
  std::chrono::milliseconds max_age = default_max_age;
  std::chrono::milliseconds timeout{};

  /// A reading's result is its output, and expires. A run's is its exit status, and lasts while the code
  /// does.
  bool is_reading() const { return !about.empty(); }
};

/// `.carry.yml`. Paths and globs are relative to the root and may hold `{role}`.
struct Config {
  std::optional<std::string> carry;
  std::vector<std::string> standing;
  std::vector<std::string> pinned;
  std::vector<Budget> budgets;
  std::vector<std::string> reviews;
  std::optional<size_t> context_tokens;
  std::vector<Probe> probes;
  std::chrono::milliseconds forge_max_age = default_max_age;
  bool requires_recheck = false;  ///< `carry save` refuses a suspect line that nobody has answered for.
  bool finds_standing = true;     ///< False once `standing` is given, even as an empty list.
};

inline constexpr std::string_view config_file = ".carry.yml";

/// Reads the file's bytes. An error names the line and the cause.
Result<Config> parse_config(std::string_view bytes);

}  // namespace carry::workspace
