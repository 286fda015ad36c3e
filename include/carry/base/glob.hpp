#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace carry {

bool is_glob(std::string_view text);

/// A pattern for paths. `*` and `?` stay within a part, `**` spans parts and `{a,b}` gives alternatives.
class Glob {
 public:
  /// A `placeholder` such as "{role}" stands for some text within a part, which `captured` gives.
  explicit Glob(std::string_view pattern, std::string_view placeholder = {})
      : pattern_(pattern), placeholder_(placeholder) {}

  bool matches(std::string_view path) const;
  /// What the first placeholder stands for in the path; nothing if there is none or the path does not match.
  std::optional<std::string> captured(std::string_view path) const;

 private:
  bool has_fixed_ends(std::string_view path) const;
  const re2::RE2& expression() const;

  std::string pattern_;
  std::string placeholder_;
  // Made on first need, since most paths already differ in the pattern's fixed start or end.
  mutable std::shared_ptr<const re2::RE2> expression_;
};

}  // namespace carry
