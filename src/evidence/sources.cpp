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

}  // namespace carry::evidence
