#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::observe {

using PathFilter = std::function<bool(std::string_view path)>;

/// The code that a command ran on: a commit, and how the working tree differed from it. Notes, ignored
/// files and tools' caches are no part of it. No file's content is kept.
struct TreeState {
  git::Oid head;
  std::map<std::string, std::string> uncommitted;  ///< A digest by path; empty for a deleted file.
  std::vector<std::string> outputs;                ///< Paths and globs of the reports that the command wrote.
};

/// The paths in which `now` differs from that state, sorted; nothing if git cannot tell.
std::optional<std::vector<std::string>> changes_since(git::Repository& repository, const TreeState& state,
                                                      git::Snapshot& now, const PathFilter& is_note);

}  // namespace carry::observe
