#include <algorithm>

#include "carry/base/text.hpp"
#include "project/manifests/formats.hpp"

namespace carry::project {
namespace {

/// With continued lines joined.
std::string logical_lines(std::string_view text) {
  return replace_all(replace_all(text, "\r\n", "\n"), "\\\n", " ");
}

std::string_view leading_word(std::string_view line) {
  line = trim(line);
  return line.substr(0, line.find_first_of(" \t"));
}

/// What stands before the colon of a rule; empty for any other line.
std::string_view head_of_rule(std::string_view line) {
  const size_t colon = line.find(':');
  const size_t after = line.find_first_not_of(':', colon);
  const bool assigns = after != std::string_view::npos && line[after] == '=';
  return colon == std::string_view::npos || assigns ? std::string_view{} : trim(line.substr(0, colon));
}

/// Null unless the name is a plain target.
std::string* add_make_target(std::string_view name, Manifest& manifest) {
  const auto suffixes = split(name, '.');
  if (contains(name, "$") || name == "%" || name == ".DEFAULT") {
    manifest.has_more_tasks = true;
  } else if (contains(name, "%")) {
    manifest.task_patterns.emplace_back(name);
  } else if (suffixes.size() == 3 && suffixes[0].empty()) {
    manifest.task_patterns.push_back("%." + std::string(suffixes[2]));  // A suffix rule: ".md.html".
  } else if (!name.empty()) {
    return &manifest.tasks[std::string(name)];
  }
  return nullptr;
}

}  // namespace

void read_makefile(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  const std::string lines = logical_lines(text);
  std::string* recipe = nullptr;
  for (std::string_view line : split_lines(lines)) {
    if (line.starts_with('\t')) {
      if (recipe != nullptr) *recipe += trim(line);
      continue;
    }
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    recipe = nullptr;
    if (is_one_of(leading_word(line), "include -include sinclude") || line.starts_with("$(") ||
        contains(line, "$(eval"))
      manifest.has_more_tasks = true;
    const std::string head = replace_all(head_of_rule(line), "\t", " ");
    if (contains(head, "=")) continue;
    for (const std::string_view name : split(head, ' '))
      recipe = add_make_target(name.substr(0, name.find('&')), manifest);
  }
}

void read_justfile(std::string_view /*path*/, std::string_view text, Manifest& manifest) {
  const std::string lines = logical_lines(text);
  std::string* recipe = nullptr;
  for (const std::string_view line : split_lines(lines)) {
    if (line.empty() || line.starts_with('#')) continue;
    if (is_space(line.front())) {
      if (recipe != nullptr) *recipe += trim(line);
      continue;
    }
    if (is_one_of(leading_word(line), "import import? mod mod?") || line.starts_with("set fallback"))
      manifest.has_more_tasks = true;
    const std::string_view alias = "alias ";
    std::string_view name =
        leading_word(line.starts_with(alias) ? line.substr(alias.size()) : head_of_rule(line));
    if (name.starts_with('@')) name.remove_prefix(1);
    recipe = name.empty() ? nullptr : &manifest.tasks[std::string(name.substr(0, name.find(':')))];
  }
}

}  // namespace carry::project
