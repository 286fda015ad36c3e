#pragma once

#include <memory>
#include <set>

#include "carry/observe/tree_state.hpp"
#include "carry/os/coprocess.hpp"

namespace carry::observe {

/// Learns the state of the working tree while a command runs, and whether it stayed so.
///
/// One `git status` gives the state, and the files' change times show any edit since the start, even one
/// that was undone. That costs less than a status before and another after, which would miss such an edit.
class TreeWatch {
 public:
  static Result<TreeWatch> start(const std::string& root, std::vector<std::string> outputs,
                                 PathFilter is_note);

  /// Fails with the reason if the command cannot be said to have run on one state.
  Result<TreeState> finish();
  /// Whether the file was written since the start.
  bool is_fresh(const std::string& absolute_path) const;

 private:
  TreeWatch() = default;
  bool has_changed(const std::string& path, bool was_deleted) const;
  std::set<std::string> changed_among(std::string_view listing) const;

  std::unique_ptr<git::Repository> repository_;
  std::unique_ptr<os::Coprocess> tracked_files_;
  std::vector<std::string> outputs_;
  PathFilter is_note_;
  int64_t started_ = 0;  // by the file system's clock
  bool has_early_status_ = false;
};

}  // namespace carry::observe
