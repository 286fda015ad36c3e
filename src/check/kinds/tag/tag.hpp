#pragma once

#include "carry/check/kind.hpp"

namespace carry::check::tag_kind {

enum class Says {
  latest,  ///< "The latest tag is v1.3.0"
  made,    ///< "v1.3.0 is tagged"
  absent,  ///< "v1.4.0 is not tagged yet"
  owed,    ///< "[ ] Tag v1.4.0"
};

/// A tag's name in parts: "pkg-v1.4.0-rc.1" is "pkg-", 1.4.0 and "-rc.1". The "v" makes no difference.
struct TagName {
  std::string series;
  std::vector<size_t> numbers;
  std::string suffix;

  bool operator==(const TagName&) const = default;
};
/// Nothing if the text has no version in it.
std::optional<TagName> tag_name_in(std::string_view text);

struct TagClaim : Claim {
  Says says = Says::made;
  std::string text;
  TagName name;
  /// The words speak of a release, which needs more than a tag, or may mean another project's version.
  bool is_indirect = false;
};

void recognise(const read::Note& note, size_t index, std::vector<TagClaim>& claims);

}  // namespace carry::check::tag_kind
