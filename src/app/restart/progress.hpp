#pragma once

#include <map>
#include <string>

#include "carry/workspace/workspace.hpp"

namespace carry::restart {

/// Enough of a repository to tell later whether any work was done in it.
struct WorkDone {
  git::Oid head;
  std::map<std::string, git::Oid> branches;
  std::map<std::string, uint64_t> uncommitted;  ///< A digest by path.
};

WorkDone work_so_far(git::Repository& repository);

/// Whether any file has changed since, on a branch or on disk, other than this carry and other roles'.
bool has_progressed(const workspace::Place& place, const std::string& carry, const WorkDone& before);

}  // namespace carry::restart
