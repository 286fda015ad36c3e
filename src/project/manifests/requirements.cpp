#include "carry/project/requirements.hpp"

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"

namespace carry::project {

std::string package_key(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> aliases = {
      {{"tailwind", "tailwindcss"},
       {"angular", "angularcore"},
       {"nest", "nestjscore"},
       {"playwright", "playwrighttest"},
       {"laravel", "laravelframework"},
       {"sveltekit", "sveltejskit"},
       {"golang", "go"},
       {"dotnet", "net"},
       {"ts", "typescript"}}};
  std::string key = ascii_lower(name);
  std::erase_if(key, [](char c) { return !is_alphanumeric(c); });
  if (key.size() > 4 && key.ends_with("js")) key.resize(key.size() - 2);
  const auto* alias = std::ranges::find(aliases, key, &std::pair<std::string_view, std::string_view>::first);
  return alias == aliases.end() ? key : std::string(alias->second);
}

std::vector<Requirement> requirements(const Manifests& manifests, const std::string& key) {
  std::vector<Requirement> found;
  for (const PlacedManifest& placed : manifests.all) {
    const auto& packages = placed.manifest->packages;
    for (auto each = packages.lower_bound(key); each != packages.end() && each->first == key; ++each) {
      const Package& package = each->second;
      found.push_back({placed.path, package.name, package.requirement,
                       VersionRange::read(package.requirement), package.is_toolchain});
    }
  }
  return found;
}

}  // namespace carry::project
