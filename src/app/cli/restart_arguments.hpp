#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/duration.hpp"
#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"

// What `save`, `gate` and `loop` share.
namespace carry::cli {

inline Result<std::chrono::milliseconds> duration_of(const Arguments& arguments, std::string_view option) {
  return parse_duration(arguments.one(option).value_or("")).map_error([&](const Error& error) {
    return Error{fmt::format("{}: {}", option, error.message)};
  });
}

/// Writes what git and its hooks said to standard error, set in, without control codes or credentials.
inline void print_quoted(std::string_view lines) {
  const std::string shown = without_credentials(lines);
  for (const auto line : split_lines(shown)) {
    print_aside(trim(line).empty() ? "\n" : fmt::format("  {}\n", printable(line)));
  }
}

/// A message whose further lines are git's own.
inline void print_with_quote(std::string_view message) {
  const size_t end = message.find('\n');
  print_error(message.substr(0, end));
  if (end != std::string_view::npos) print_quoted(message.substr(end + 1));
}

}  // namespace carry::cli
