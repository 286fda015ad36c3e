#pragma once

#include <optional>
#include <string>

#include "carry/read/sentence.hpp"

namespace carry::read {

struct PathMention {
  std::string path;  ///< With '/' between parts, and without "./", a final slash, an anchor or lines.
  /// Its shape leaves no doubt: a known extension or file name, or a final slash. `docs/adr` and
  /// `read/write` are unsure, and are paths only if a tree has them.
  bool sure = false;
  bool is_glob = false;
  size_t first_line = 0;  ///< From ":12-20" or "#L12"; 0 if none.
  size_t last_line = 0;
  std::string anchor;  ///< From "#a-heading".
};

/// The path that a token may name; nothing for URLs, routes, templates, versions and plain words.
std::optional<PathMention> read_path(const Token& token);

}  // namespace carry::read
