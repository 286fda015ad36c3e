#include "carry/workspace/roles.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::workspace {

std::optional<std::string> role_in(std::string_view pattern, std::string_view path) {
  if (!contains(pattern, role_placeholder) ||
      !glob_matches(replace_all(pattern, role_placeholder, "*"), path)) {
    return std::nullopt;
  }
  for (const auto part : split(path, '/')) {
    for (size_t size = part.size(); size > 0; --size) {
      for (size_t begin = 0; begin + size <= part.size(); ++begin) {
        const auto role = part.substr(begin, size);
        if (glob_matches(replace_all(pattern, role_placeholder, role), path)) return std::string(role);
      }
    }
  }
  return std::nullopt;
}

std::string role_of(const Config& config, std::string_view path) {
  if (auto role = role_in(config.carry.value_or(""), path)) return *role;
  for (const auto* patterns : {&config.standing, &config.pinned}) {
    for (const std::string& pattern : *patterns) {
      if (auto role = role_in(pattern, path)) return *role;
    }
  }
  const auto folders = split(folder_of(path), '/');
  for (size_t i = 0; i + 1 < folders.size(); ++i) {
    if (is_one_of(folders[i], "roles .roles agents .agents")) return std::string(folders[i + 1]);
  }
  return {};
}

}  // namespace carry::workspace
