#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::git {

/// Where each path changed along one line of first parents. Walking back for each of an inbox's messages
/// would visit every commit once for each message; with this, the commits are visited once for all.
class PathLog {
 public:
  /// The furthest first-parent ancestor up to which the path is known to be as `commit` has it. That is
  /// `commit` itself until several paths have been asked about, since one walk is cheaper than the log.
  const Commit* skip_unchanged(Repository& repository, const Commit* commit, const std::string& path);

 private:
  bool extend(Repository& repository);

  std::unordered_set<std::string> asked_;
  std::vector<const Commit*> line_;  // newest first; the changes of all but the last are in `changed_at_`
  std::unordered_map<Oid, size_t> positions_;
  std::unordered_map<std::string, std::vector<size_t>> changed_at_;
};

}  // namespace carry::git
