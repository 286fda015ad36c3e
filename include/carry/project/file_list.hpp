#pragma once

#include <string>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::project {

/// The project's own files as they are now, shallow ones first, listed only as far as they are asked for.
class FileList {
 public:
  FileList(git::Repository& repository, git::Snapshot& now) : repository_(&repository), now_(&now) {}

  /// Null past the last. The pointer lasts until the next call.
  const std::string* at(size_t index);

 private:
  git::Repository* repository_;
  git::Snapshot* now_;
  std::vector<std::string> files_;
  std::vector<std::string> folders_{""};
  size_t listed_ = 0;
};

}  // namespace carry::project
