#include "read/front_matter_fences.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::read {
namespace {

/// The key that starts an unindented line, without quotes; empty if there is none.
std::string_view yaml_key(std::string_view line) {
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos || colon == 0 || contains(" \t-*>|`#", line.substr(0, 1))) return {};
  if (colon + 1 < line.size() && !is_space(line[colon + 1]) && is_ascii(line[colon + 1])) return {};
  std::string_view key = trim(line.substr(0, colon));
  if (key.size() > 2 && (key.front() == '"' || key.front() == '\'')) key = key.substr(1, key.size() - 2);
  return key;
}

bool can_open_yaml(std::string_view line) {
  return !yaml_key(trim(line)).empty() || line.starts_with('{') || line.starts_with("[[") ||
         line.starts_with("carry:");
}

}  // namespace

Fences find_fences(std::string_view text) {
  const size_t first_end = text.find('\n');
  if (!text.starts_with("---") || first_end == std::string_view::npos) return {};
  if (trim(text.substr(0, first_end)) != "---") return {};
  Fences fences;
  bool has_content = false;
  std::string_view key;
  for (size_t begin = first_end + 1; begin < text.size();) {
    const size_t next = std::min(text.find('\n', begin), text.size() - 1) + 1;
    std::string_view line = text.substr(begin, next - begin);
    while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
    if (line == "---" || line == "...") {
      if (!has_content && begin != first_end + 1) return {};
      fences.whole = {0, next};
      fences.yaml = {first_end + 1, begin};
      return fences;
    }
    if (!line.empty() && !trim(line).starts_with('#')) {
      if (!has_content && !can_open_yaml(line)) return {};
      has_content = true;
      if (!line.starts_with("\xC2\xA0") && !yaml_key(line).empty()) key = yaml_key(line);
      if (key == "carry") {
        fences.ours = {fences.ours.size() == 0 ? begin : fences.ours.begin, next};
      } else if (key != "git_commit") {
        fences.foreign_lines.push_back({begin, begin + line.size()});
      }
    }
    begin = next;
  }
  return {.is_unclosed = fences.ours.begin == first_end + 1};
}

}  // namespace carry::read
