#pragma once

#include <deque>
#include <map>
#include <string>

#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// The repository's documents, each parsed at most once.
class DocumentCache {
 public:
  explicit DocumentCache(const workspace::Workspace& workspace) : workspace_(&workspace) {}

  /// Uses the report's parsed notes, which must outlive this.
  void borrow(const check::Report& report);
  /// Null if it is no prose, or cannot be read.
  const read::Note* parsed(const std::string& path);

 private:
  const workspace::Workspace* workspace_;
  std::map<std::string, const read::Note*> by_path_;
  std::deque<read::Note> owned_;
};

}  // namespace carry::upkeep
