#include "app/hook/init/hook_site.hpp"

#include "app/hook/init/editor.hpp"
#include "app/hook/init/lefthook.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/hooks.hpp"
#include "carry/os/file.hpp"

namespace carry::hook {

Result<HookSite> find_hook_site(git::Repository& repository) {
  const auto found = git::hooks_folder(repository);
  if (!found) return fail(found.error());
  const std::string& folder = *found;
  const os::FileType type = os::inspect(folder).type;
  if (type != os::FileType::folder && type != os::FileType::none) {
    return fail("git's hooks are switched off: core.hooksPath is {}, which is no folder", folder);
  }
  // Husky points git at a generated folder named "_", which runs the scripts in the folder above it.
  if (file_name(folder) == "_")
    return HookSite{HookSite::Manager::husky, folder, std::string(folder_of(folder))};
  if (auto file = lefthook_file(repository.root()))
    return HookSite{HookSite::Manager::lefthook, folder, *file};
  const std::string husky = join_path(repository.root(), ".husky");
  const bool awaits_husky = is_within(folder, repository.common_dir()) &&
                            os::inspect(husky).type == os::FileType::folder &&
                            contains(text_of_file(join_path(repository.root(), "package.json")), "husky");
  if (awaits_husky) return HookSite{HookSite::Manager::husky, folder, husky};
  return HookSite{HookSite::Manager::none, folder, folder};
}

}  // namespace carry::hook
