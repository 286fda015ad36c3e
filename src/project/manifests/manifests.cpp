#include "carry/project/manifests.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::project {
namespace {

void sort_by_depth(Manifests& manifests) {
  std::ranges::sort(manifests.all, {}, [](const PlacedManifest& each) {
    return std::pair(std::ranges::count(each.path, '/'), std::string_view(each.path));
  });
}

}  // namespace

void ManifestIndex::add(Manifests& manifests, const std::string& path, git::Snapshot& files) {
  constexpr size_t most_manifests = 100;
  const auto is_sample = [](std::string_view part) {
    return is_one_of(part, "fixtures __fixtures__ testdata templates template examples samples");
  };
  if (std::ranges::any_of(split(path, '/'), is_sample)) return;
  const std::string* const text = files.read(path);
  if (text == nullptr || text->empty()) return;
  if (manifests.all.size() == most_manifests) {
    manifests.complete = false;
    return;
  }
  const auto [entry, is_new] = by_content_.try_emplace({path, stable_hash(*text)});
  if (is_new) entry->second = read_manifest(path, *text);
  manifests.complete = manifests.complete && entry->second.is_readable;
  manifests.all.push_back({path, &entry->second});
}

const Manifests& ManifestIndex::now() {
  constexpr size_t most_files = 4000;
  if (present_) return *present_;
  Manifests& manifests = present_.emplace();
  for (size_t index = 0; const std::string* path = files_->at(index); ++index) {
    if (index == most_files) {
      manifests.complete = false;
      break;
    }
    if (is_manifest(file_name(*path))) add(manifests, *path, *now_);
  }
  sort_by_depth(manifests);
  return manifests;
}

const Manifests& ManifestIndex::at(const git::Oid& commit) {
  const auto [entry, is_new] = by_commit_.try_emplace(commit, Manifests{.complete = false});
  Manifests& manifests = entry->second;
  if (!is_new || !commit) return manifests;
  manifests = now();
  git::Snapshot& files = repository_->at(commit);
  for (const git::Change& change : repository_->changes(files, *now_)) {
    if (!is_manifest(file_name(change.path)) || is_vendored(change.path)) continue;
    std::erase_if(manifests.all, [&](const PlacedManifest& each) { return each.path == change.path; });
    add(manifests, change.path, files);
  }
  sort_by_depth(manifests);
  return manifests;
}

}  // namespace carry::project
