#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/base/span.hpp"

namespace carry {

/// A file's bytes as UTF-8. Drops a byte order mark, converts UTF-16, and reads bytes that are not
/// UTF-8 as Windows-1252. Line ends are kept, unless they are all lone CRs, which become LFs.
std::string decode(std::string_view bytes);

/// Whether the bytes hold a NUL and are not UTF-16 text.
bool is_binary(std::string_view bytes);

struct Edit {
  Span span;  ///< In decode(bytes).
  std::string replacement;
};

/// Applies edits that do not overlap, in the file's own encoding. Every other byte is kept.
std::string apply_edits(std::string_view bytes, std::vector<Edit> edits);

}  // namespace carry
