#pragma once

#include <fmt/format.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace carry {

/// Why something could not be done, as one line for the user. A false claim is a finding, not an error.
struct Error {
  std::string message;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

template <typename... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected<Error>(Error{fmt::format(format, std::forward<Args>(args)...)});
}

inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected<Error>(std::move(error));
}

/// A fault in a user's file that did not stop the run.
struct Diagnostic {
  std::string path;
  size_t line = 0;  ///< From 1; 0 when it concerns the whole file.
  std::string message;
};

}  // namespace carry
