#include "carry/workspace/roles.hpp"

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "workspace/note_names.hpp"

namespace carry::workspace {

std::optional<std::string> role_in(std::string_view pattern, std::string_view path) {
  auto role = Glob(pattern, role_placeholder).captured(path);
  // A pattern that holds the placeholder twice needs the same name in both places.
  return role && Glob(replace_all(pattern, role_placeholder, *role)).matches(path) ? role : std::nullopt;
}

std::string role_of(const Config& config, std::string_view path) {
  if (auto role = role_in(config.carry.value_or(""), path)) return *role;
  for (const auto* patterns : {&config.standing, &config.pinned}) {
    for (const std::string& pattern : *patterns) {
      if (auto role = role_in(pattern, path)) return *role;
    }
  }
  return std::string(role_folder_of(path));
}

}  // namespace carry::workspace
