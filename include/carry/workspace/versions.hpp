#pragma once

#include <optional>
#include <string>

#include "carry/git/history.hpp"

namespace carry::workspace {

/// One saved version of a note.
struct SavedVersion {
  git::Revision revision;  ///< Its commit is on the branch, or on the note's private ref.
  git::Oid beside;         ///< The branch's commit at that save; no object if there was none.
  bool is_private = false;
};

/// A note's saved versions, newest first: from the branch, or from its private ref if it is not tracked.
class SavedVersions {
 public:
  /// With `private_save`, they begin at that save of the private ref.
  SavedVersions(git::Repository& repository, const git::Oid& tip, const std::string& path,
                const git::Oid& private_save = {});

  std::optional<SavedVersion> at(size_t index);
  bool is_cut_short() const { return history_.is_cut_short(); }

 private:
  git::Repository* repository_;
  std::optional<git::Oid> private_tip_;
  git::FileHistory history_;
};

}  // namespace carry::workspace
