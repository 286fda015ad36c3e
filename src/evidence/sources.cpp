#include "carry/evidence/sources.hpp"

#include <algorithm>

#include "carry/base/path.hpp"

namespace carry::evidence {

std::vector<const git::Commit*> Sources::since(const Then& then) const {
  auto commits = repository.commits_between(then.commit ? then.commit : now.commit(), now.commit());
  if (!is_in_inbox) return commits;
  std::erase_if(commits, [&](const git::Commit* commit) {
    const auto& changes = repository.changes(commit->id);
    return !changes.empty() && std::ranges::all_of(changes, [&](const git::Change& change) {
      return is_fellow_message(change.path);
    });
  });
  return commits;
}

bool Sources::is_fellow_message(std::string_view path) const {
  return is_in_inbox && folder_of(path) == folder_of(note_path);
}

bool Sources::is_mail_for_another(std::string_view path) const {
  if (!workspace::is_message(folder_of(path))) return false;
  std::string_view owner = folder_of(path);
  while (!owner.empty() && workspace::is_message(owner)) owner = folder_of(owner);
  const auto is_from = [&](std::string_view role) {
    const std::string_view stem = file_stem(path);
    return stem == fmt::format("from-{}", role) || stem.starts_with(fmt::format("from-{}-", role));
  };
  const bool is_of_a_peer = !is_within(note_path, owner) &&
                            folder_of(owner) == folder_of(folder_of(note_path)) &&
                            !folder_of(note_path).empty();
  return is_of_a_peer || is_from(file_name(folder_of(note_path))) || is_from(file_stem(note_path));
}

}  // namespace carry::evidence
