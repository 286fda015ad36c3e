#pragma once

#include <string>

#include "carry/git/repository.hpp"

namespace carry::hook {

/// Where carry's calls belong in a repository. Paths are absolute.
struct HookSite {
  enum class Manager { none, husky, lefthook };
  Manager manager = Manager::none;
  std::string git_folder;  ///< Whose scripts git runs.
  std::string place;       ///< That folder, husky's folder, or lefthook's configuration.
};

Result<HookSite> find_hook_site(git::Repository& repository);

}  // namespace carry::hook
