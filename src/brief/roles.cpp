#include "carry/brief/roles.hpp"

#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/read/agenda.hpp"
#include "carry/workspace/roles.hpp"

namespace carry::brief {

std::vector<std::string> new_messages(const workspace::Workspace& workspace,
                                      const std::vector<std::string>& messages,
                                      const check::NoteReport* carry) {
  if (carry == nullptr || !carry->written) return messages;
  git::Repository& repository = *workspace.repository;
  std::vector<std::string> arrived;
  for (const std::string& path : messages) {
    // A message that no commit holds has only its file's time to go by.
    const auto blob = workspace.now->blob(path);
    const bool is_new = blob ? blob != repository.at(carry->written).blob(path)
                             : os::inspect_target(join_path(repository.root(), path)).modified >=
                                   carry->written_time.value_or(0);
    if (is_new) arrived.push_back(path);
  }
  return arrived;
}

std::vector<Obligation> debts_of(const workspace::Workspace& workspace, const std::string& role) {
  const std::vector<workspace::RoleNotes> others = workspace::notes_by_role(workspace);
  std::vector<std::string> names = {role};
  for (const workspace::RoleNotes& other : others) names.push_back(other.role);
  std::vector<Obligation> debts;
  for (const workspace::RoleNotes& other : others) {
    if (other.role == role || !other.carry) continue;
    const auto bytes = workspace::read_note(workspace, *other.carry);
    const auto note =
        bytes.and_then([&](const std::string& text) { return read::parse(text, *other.carry); });
    if (!note) continue;
    for (read::Wait& wait : read::waits_in(*note, names)) {
      if (wait.who == role && !wait.is_owed) debts.push_back({other.role, std::move(wait.what)});
    }
  }
  return debts;
}

}  // namespace carry::brief
