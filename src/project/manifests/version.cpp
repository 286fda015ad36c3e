#include "carry/project/version.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::project {

std::optional<Version> read_version(std::string_view text) {
  constexpr size_t most_digits = 8;
  constexpr size_t most_parts = 4;
  Version version;
  version.offset = text.find_first_not_of("vV^~>= ");
  if (version.offset == std::string_view::npos || !is_digit(text[version.offset])) return std::nullopt;
  const std::string_view sign = text.substr(0, version.offset);
  size_t at = version.offset;
  for (bool more = true; more;) {
    const size_t start = at;
    while (at < text.size() && is_digit(text[at])) ++at;
    if (at - start > most_digits || version.parts.size() == most_parts) return std::nullopt;
    version.parts.push_back(std::stol(std::string(text.substr(start, at - start))));
    more = at + 1 < text.size() && text[at] == '.' && is_digit(text[at + 1]);
    if (more) ++at;
  }
  std::string_view rest = text.substr(at);
  rest = rest.substr(0, sign.empty() ? rest.find_first_of(" +") : rest.find_first_of(" +,"));
  const bool is_label =
      version.parts.size() >= 3 && rest.size() > 1 &&
      (is_letter(rest[0]) || (rest[0] == '-' && is_letter(rest[1])) || rest.starts_with(".dev"));
  if (!rest.empty() && !is_label && !is_one_of(rest, ".x .X .* .x.x")) return std::nullopt;
  if (is_label) version.label = rest;
  version.text = text.substr(version.offset, at - version.offset + version.label.size());
  version.is_open =
      (contains(sign, ">") && !contains(sign, "~")) || text.ends_with('+') || contains(text, "||");
  version.is_floor = version.is_open || contains(sign, "^") || contains(sign, "~");
  return version;
}

bool agrees(const Version& claimed, const Version& declared) {
  const auto [left, right] = std::ranges::mismatch(claimed.parts, declared.parts);
  return (left == claimed.parts.end() || right == declared.parts.end()) &&
         (claimed.label.empty() || claimed.label == declared.label);
}

std::string as_precise_as(const Version& declared, const Version& claimed) {
  if (claimed.parts.size() >= declared.parts.size()) return declared.text;
  std::vector<std::string> parts;
  for (size_t index = 0; index < claimed.parts.size(); ++index)
    parts.push_back(std::to_string(declared.parts[index]));
  return join(parts, ".");
}

}  // namespace carry::project
