#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/result.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::cli {

inline constexpr int exit_clear = 0;
inline constexpr int exit_flagged = 1;
inline constexpr int exit_failed = 2;

struct Option {
  enum class Takes { nothing, one, many };
  std::string_view name;  ///< "--format", or "NOTE" for a positional argument.
  Takes takes = Takes::nothing;
  std::string_view value_name;  ///< "REV", "PATH", "DURATION".
  std::string_view help;
  std::vector<std::string> choices;
  std::string_view fallback;  ///< The default value, if any.
  bool required = false;

  bool is_positional() const { return !name.starts_with('-'); }
};

/// What the command line gave, by Option::name, with defaults filled in.
struct Arguments {
  workspace::Place place;
  std::map<std::string, std::vector<std::string>, std::less<>> values;

  bool has(std::string_view name) const { return values.contains(name); }
  std::optional<std::string> one(std::string_view name) const;
  std::vector<std::string> many(std::string_view name) const;
};

/// A subcommand. `src/app/cli/commands/NAME.cpp` defines `Command carry::cli::NAME_command::describe()`; the
/// build finds it by that name. Help, the man page and completions are made from these descriptions.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<Option> options;  ///< Besides -C and --role, which every command takes.
  /// Returns the exit status. An error is printed as one line, with `exit_failed`.
  Result<int> (*run)(const Arguments& arguments) = nullptr;
};

const std::vector<Command>& commands();
/// -C and --role.
const std::vector<Option>& common_options();

}  // namespace carry::cli
