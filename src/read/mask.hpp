#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/span.hpp"

namespace carry::read {

/// A `<!-- carry: ... -->` comment.
struct Directive {
  Span span;
  bool stands_alone = false;
  std::optional<std::string> checked;  ///< Nothing for `ignore`.
};

/// Two copies of a note, each as long as the original, so that offsets hold for all three.
struct Masked {
  std::string words;   ///< With comments, tags and terminal codes blanked out.
  std::string markup;  ///< Also without front matter, and with what Markdown would misread replaced.
  std::vector<Directive> directives;
};

Masked mask(std::string_view text, Span front_matter);

}  // namespace carry::read
