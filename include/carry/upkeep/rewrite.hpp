#pragma once

#include <string>
#include <vector>

#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// A note's bytes as they were read, and as `fix` or `prune` would leave them.
struct Rewrite {
  std::string path;
  std::string before;
  std::string after;
  /// The file has unsaved lines. Its time is all that dates their claims, so writing must not move it.
  bool keeps_time = false;

  bool changes() const { return before != after; }
};

/// Writes each file atomically, and all of them or none. Fails if one has changed since it was read.
Result<> write_rewrites(const workspace::Workspace& workspace, const std::vector<Rewrite>& rewrites);

}  // namespace carry::upkeep
