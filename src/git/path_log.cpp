#include "git/path_log.hpp"

#include <algorithm>

namespace carry::git {

const Commit* PathLog::skip_unchanged(Repository& repository, const Commit* commit, const std::string& path) {
  constexpr size_t many_paths = 16;
  if (asked_.size() < many_paths) asked_.insert(path);
  if (asked_.size() < many_paths || commit == nullptr) return commit;
  if (line_.empty()) {
    line_.push_back(commit);
    positions_.emplace(commit->id, 0);
  }
  const auto position = positions_.find(commit->id);
  if (position == positions_.end()) return commit;
  const size_t start = position->second;
  const std::vector<size_t>& changes = changed_at_[path];
  while ((changes.empty() || changes.back() < start) && extend(repository)) {
  }
  const auto change = std::ranges::lower_bound(changes, start);
  return change != changes.end() ? line_[*change] : line_.back();
}

bool PathLog::extend(Repository& repository) {
  constexpr size_t most_commits = 100000;
  const Commit& last = *line_.back();
  if (last.parents.empty() || line_.size() == most_commits || repository.deadline().passed()) return false;
  const size_t gaps = repository.gaps();
  const Commit* const parent = repository.commit(last.parents.front());
  const std::vector<Change>& changes = repository.changes(last.id);
  if (parent == nullptr || repository.gaps() != gaps) return false;
  for (const Change& change : changes) changed_at_[change.path].push_back(line_.size() - 1);
  positions_.emplace(parent->id, line_.size());
  line_.push_back(parent);
  return true;
}

}  // namespace carry::git
