#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/project/manifests.hpp"
#include "carry/project/version.hpp"

namespace carry::project {

/// What a manifest asks of a package or a toolchain.
struct Requirement {
  std::string path;
  std::string name;
  std::string text;
  std::optional<VersionRange> range;
  bool is_toolchain = false;
};

/// Letters and digits alone, so that "Tailwind CSS" and "tailwindcss" are one name.
std::string package_key(std::string_view name);

std::vector<Requirement> requirements(const Manifests& manifests, const std::string& key);

}  // namespace carry::project
