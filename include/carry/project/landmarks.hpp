#pragma once

#include <string>
#include <vector>

#include "carry/git/snapshot.hpp"

namespace carry::project {

/// What a figure may be about when its note names no path. Found near the root of the tip, within a bound, so
/// that the cost does not follow the repository's size.
struct Landmarks {
  explicit Landmarks(git::Snapshot& tip);

  std::vector<std::string> folders;
  std::vector<std::string> data_files;
  std::vector<std::string> documents;  ///< Markdown and plain text.
};

}  // namespace carry::project
