#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::git {

/// The lines that only one of two versions of a file has, trimmed and in their order. A line that moved, or
/// was only indented anew, is in neither. This costs far less than a diff.
struct ChangedLines {
  std::vector<std::string_view> added;
  std::vector<std::string_view> removed;
};
ChangedLines changed_lines(std::string_view before, std::string_view after);

/// Takes off the lines with which both begin and end. Most changes touch one stretch of a file.
void drop_shared_ends(std::string_view& before, std::string_view& after);

/// Reads what commits changed, apart from the repository's caches. What it cannot read is no gap there.
class PatchReader {
 public:
  explicit PatchReader(Repository& repository);
  PatchReader(const PatchReader&) = delete;
  PatchReader& operator=(const PatchReader&) = delete;
  ~PatchReader();

  /// Whether another thread may use it while the repository is in use.
  bool is_independent() const;
  /// As Repository::changes.
  std::vector<Change> changes(const Commit& commit);
  /// Null if it is absent or too large.
  const std::string* blob(const Oid& id);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carry::git
