#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "carry/git/repository.hpp"
#include "carry/workspace/line_match.hpp"

namespace carry::workspace {

/// A note's text, and its lines, which point into it.
struct VersionText {
  explicit VersionText(std::string text);
  VersionText(const VersionText&) = delete;
  VersionText& operator=(const VersionText&) = delete;

  std::string decoded;
  std::vector<std::string_view> lines;
};

/// What has been worked out about notes' saved versions. `log` dates hundreds of versions against the same
/// earlier ones. It lives as long as its workspace.
class VersionCache {
 public:
  explicit VersionCache(git::Repository& repository) : repository_(&repository) {}

  /// Null if this clone lacks the blob, or if it is too large for a note.
  const VersionText* text(const git::Oid& blob);
  /// Where each line of one text stood in an older one. Both come from `text`.
  const std::vector<LineSource>& sources(const VersionText& newer, const VersionText& older);

 private:
  git::Repository* repository_;
  std::unordered_map<git::Oid, VersionText> texts_;
  std::map<std::pair<const VersionText*, const VersionText*>, std::vector<LineSource>> sources_;
};

}  // namespace carry::workspace
