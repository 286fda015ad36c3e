#include "carry/workspace/second_copy.hpp"

namespace carry::workspace {

Result<Workspace> second_copy(const Workspace& workspace) {
  const git::Repository& repository = *workspace.repository;
  Place place{repository.root().empty() ? repository.git_dir() : repository.root(), workspace.role};
  if (!workspace.now->is_working_tree()) place.at = workspace.now->commit().hex();
  return open_workspace(place, repository.deadline());
}

}  // namespace carry::workspace
