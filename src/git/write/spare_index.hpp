#pragma once

#include <string>

#include "carry/git/repository.hpp"

namespace carry::git {

/// A copy of the index for one `git commit --only` to write. That command reads the index before it locks
/// it, and so would write over whatever another process staged in between.
class SpareIndex {
 public:
  explicit SpareIndex(const Repository& repository);
  SpareIndex(const SpareIndex&) = delete;
  SpareIndex& operator=(const SpareIndex&) = delete;
  /// Leaves a link to the real index in its place, for what a hook started in the background.
  ~SpareIndex();

  const std::string& path() const { return path_; }
  /// Makes it the same as the real index is now.
  Result<> refresh() const;

 private:
  std::string real_;
  std::string path_;
};

}  // namespace carry::git
