#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carry::project {

/// The places in a Markdown file that a link can point to.
struct Anchors {
  std::vector<std::string> of_headings;  ///< In order, spelled as GitHub spells them.
  std::vector<std::string> named;        ///< By `id="x"`, `name="x"` or `{#x}`.

  /// Sites differ in the punctuation that they keep, so only letters and digits are compared.
  bool has(std::string_view anchor) const;
};

/// Nothing if the file is not Markdown, or cannot be read.
std::optional<Anchors> anchors_of(std::string_view path, std::string_view bytes);

}  // namespace carry::project
