#pragma once

#include <vector>

#include "carry/base/lazy.hpp"
#include "carry/check/check.hpp"

namespace carry::project {
struct FileCache;
}

namespace carry::check {

/// Checks notes as of one snapshot after another, and parses each version of a file once for all of them.
class Series {
 public:
  explicit Series(const workspace::Workspace& workspace) : workspace_(&workspace) {}

  const workspace::Workspace& workspace() const { return *workspace_; }
  Result<Report> check_at(git::Snapshot& now, std::vector<NoteSource> notes);

 private:
  const workspace::Workspace* workspace_;
  Lazy<project::FileCache> files_;
};

}  // namespace carry::check
