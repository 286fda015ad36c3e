#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/span.hpp"

namespace carry {

struct Decoded {
  std::string text;      ///< UTF-8, without a byte order mark.
  std::string encoding;  ///< As iconv names it; empty if it is not known, and the text not to be trusted.
  std::optional<size_t> damaged;  ///< In `text`, the first U+FFFD that stands for a byte which made no sense.

  /// Whether the encoding is a statistical guess, as all but Unicode's are.
  bool is_guessed() const { return !encoding.starts_with("UTF-"); }
};

/// Valid UTF-8 is always UTF-8; uchardet names any other encoding. Line ends are kept, unless they are all
/// lone CRs, which become LFs.
Decoded decode_fully(std::string_view bytes);
/// Just the text.
std::string decode(std::string_view bytes);

/// Whether the bytes hold a NUL and are not UTF-16 or UTF-32 text.
bool is_binary(std::string_view bytes);

/// Whether a file in the encoding can hold the text.
bool can_encode(std::string_view text, const std::string& encoding);

struct Edit {
  Span span;  ///< In decode(bytes).
  std::string replacement;
};

/// Applies edits that do not overlap, in the file's own encoding. Every other byte is kept. An edit that the
/// encoding cannot hold is not made.
std::string apply_edits(std::string_view bytes, std::vector<Edit> edits);

}  // namespace carry
