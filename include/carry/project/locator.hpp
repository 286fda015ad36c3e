#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

namespace carry::project {

struct Located {
  enum class Status { found, missing, ambiguous, outside };
  Status status = Status::missing;
  std::string path;  ///< From the root, when found.

  explicit operator bool() const { return status == Status::found; }
};

/// Finds the file that a path means, as people write them: from their own folder, from the root, or just its
/// end.
class Locator {
 public:
  Locator(git::Repository& repository, const git::Oid& tip) : repository_(&repository), tip_(tip) {}

  /// Tries the folder `from`, the root, then a unique suffix.
  Located locate(std::string_view path, std::string_view from, git::Snapshot& files);
  /// The files that a glob matches, looked for in the same order.
  std::vector<std::string> expand(std::string_view glob, std::string_view from, git::Snapshot& files);

 private:
  /// The hash of a file's or folder's last part, and its path.
  using Named = std::pair<uint64_t, std::string_view>;

  const std::vector<Named>& names_at_tip();
  std::vector<std::string> ending_with(std::string_view suffix, git::Snapshot& files);

  git::Repository* repository_;
  git::Oid tip_;
  std::optional<std::vector<Named>> names_;
};

}  // namespace carry::project
