#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carry/workspace/versions.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// One version of a file. The bytes live as long as the repository.
struct PastVersion {
  const std::string* bytes = nullptr;   ///< Never null.
  const git::Commit* commit = nullptr;  ///< Null for text that is not saved yet.
};

/// A file's versions, newest first, beginning with the text as it is. They are read as they are asked for.
class Past {
 public:
  Past(const workspace::Workspace& workspace, const std::string& path);

  std::optional<PastVersion> at(size_t index);
  /// How many there are, up to `limit`.
  size_t count(size_t limit);
  /// The newest saved version.
  std::optional<workspace::SavedVersion> saved() { return versions_.at(0); }

 private:
  git::Repository* repository_;
  workspace::SavedVersions versions_;
  const std::string* unsaved_ = nullptr;
};

}  // namespace carry::upkeep
