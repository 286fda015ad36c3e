#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/base/span.hpp"

// Finds credentials by their shape, in one pass and with no pattern to compile.
namespace carry {

/// After what only looks like a credential, on its line, this says that it is none. In code, the same
/// words after `#`, `//`, `/*` or `--` do so.
inline constexpr std::string_view credential_waiver = "<!-- not a secret -->";

struct Credential {
  Span span;                ///< The secret alone, without the name or address beside it.
  std::string_view kind;    ///< For a message: "a GitHub token".
  size_t named_at = 0;      ///< An offset on the line that introduces it, such as a private key's first.
  bool is_certain = false;  ///< Its format is one that source code and tests have no innocent use for.
};

/// Tokens in a documented format, private keys, passwords in URLs and in Authorization headers, and
/// real-looking values given to a name such as `API_TOKEN`. In order, and without overlaps. A placeholder
/// (`$TOKEN`, `ghp_...`, `changeme`) is none.
std::vector<Credential> find_credentials(std::string_view text);

/// The text with "[credential]" in place of each. Call it before cutting a text short, since half a token
/// cannot be recognised.
std::string without_credentials(std::string_view text);

/// The text with an `x` for each byte of a credential, so that every offset and line stays where it is.
std::string with_credentials_masked(std::string_view text);

}  // namespace carry
