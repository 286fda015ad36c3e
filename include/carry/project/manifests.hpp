#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "carry/project/file_list.hpp"
#include "carry/project/manifest.hpp"

namespace carry::project {

struct PlacedManifest {
  std::string path;
  const Manifest* manifest = nullptr;
};

struct Manifests {
  std::vector<PlacedManifest> all;  ///< Shallow ones first, without those of tests and examples.
  bool complete = true;
};

/// Finds a project's manifests, and reads each version of one once.
class ManifestIndex {
 public:
  ManifestIndex(git::Repository& repository, git::Snapshot& now, FileList& files)
      : repository_(&repository), now_(&now), files_(&files) {}

  const Manifests& now();
  /// Empty and incomplete for no commit.
  const Manifests& at(const git::Oid& commit);

 private:
  void add(Manifests& manifests, const std::string& path, git::Snapshot& files);

  git::Repository* repository_;
  git::Snapshot* now_;
  FileList* files_;
  std::map<std::pair<std::string, uint64_t>, Manifest> by_content_;
  std::optional<Manifests> present_;
  std::unordered_map<git::Oid, Manifests> by_commit_;
};

}  // namespace carry::project
