#include "carry/app/restart/carry_file.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/index.hpp"
#include "carry/git/private_note.hpp"
#include "carry/os/file.hpp"
#include "carry/text/encoding.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::restart {
namespace {

Result<std::string> through_links(const std::string& root, const std::string& path) {
  const auto real_root = os::real_path(root);
  const auto target = os::real_path(join_path(root, path));
  if (!real_root || !target) return path;
  if (os::inspect(*target).type == os::FileType::folder) return fail("{} is a folder, not a note", *target);
  if (!target->starts_with(*real_root + "/")) {
    return fail("{} leads out of the repository, to {}, so git cannot save it here", path, *target);
  }
  return target->substr(real_root->size() + 1);
}

bool equals_last_save(git::Repository& repository, const std::string& path, const std::string& bytes) {
  const bool privately = is_private(repository, path);
  const auto tip = privately ? git::private_tip(repository, path).value_or(git::Oid{}) : repository.head();
  const std::string* saved = repository.at(tip).read(path);
  if (saved == nullptr) return false;
  // A tracked file may differ from its blob by line ends or a filter.
  return *saved == bytes || (!privately && repository.working_tree().blob(path));
}

}  // namespace

Result<std::optional<std::string>> locate_carry(const workspace::Workspace& workspace,
                                                const std::optional<std::string>& argument) {
  const std::string& root = workspace.repository->root();
  if (root.empty()) return fail("this repository has no working tree");
  auto found = workspace::find_carry(workspace, argument);
  if (!found || !*found) return found;
  auto path = through_links(root, **found);
  if (path && std::ranges::count(split(*path, '/'), ".git") > 0)
    return fail("{} is a file of git's own, not a note", *path);
  return path;
}

bool is_private(git::Repository& repository, const std::string& path) {
  if (git::is_tracked(repository, path)) return false;
  if (git::private_tip(repository, path)) return true;
  // If git cannot say, the harmless mistake is to keep the note off the branch.
  const auto ignored = git::covered_by_ignore_rules(repository, {path});
  return !ignored || !ignored->empty();
}

NoteState state_of(const workspace::Workspace& workspace, const std::string& path) {
  git::Repository& repository = *workspace.repository;
  if (os::inspect(join_path(repository.root(), path)).type == os::FileType::none) return NoteState::missing;
  const auto bytes = workspace::read_note(workspace, path);
  if (!bytes) return NoteState::unsaved;  // saving it will say why it cannot be read
  if (trim(decode(*bytes)).empty()) return NoteState::empty;
  return equals_last_save(repository, path, *bytes) ? NoteState::saved : NoteState::unsaved;
}

}  // namespace carry::restart
