#include <algorithm>
#include <optional>
#include <unordered_map>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "check/source/manifests.hpp"
#include "check/source/search.hpp"
#include "check/source/tree.hpp"

namespace carry::check::source {
namespace {

constexpr size_t most_manifests = 100;

struct ManifestCache {
  std::map<std::pair<std::string, uint64_t>, project::Manifest> by_content;
  std::optional<Manifests> now;
  std::unordered_map<git::Oid, Manifests> by_commit;

  void add(Manifests& manifests, const std::string& path, std::string_view text) {
    const auto is_sample = [](std::string_view part) {
      return is_one_of(part, "fixtures __fixtures__ testdata templates template examples samples");
    };
    if (text.empty() || std::ranges::any_of(split(path, '/'), is_sample)) return;
    if (manifests.all.size() == most_manifests) {
      manifests.complete = false;
      return;
    }
    const auto [entry, is_new] = by_content.try_emplace({path, stable_hash(text)});
    if (is_new) entry->second = project::read_manifest(path, text);
    manifests.all.push_back({path, &entry->second});
  }
};

void sort_by_depth(Manifests& manifests) {
  std::ranges::sort(manifests.all, {}, [](const PlacedManifest& each) {
    return std::pair(std::ranges::count(each.path, '/'), std::string_view(each.path));
  });
}

}  // namespace

const Manifests& manifests_now(Context& context) {
  ManifestCache& cache = context.run_memo.get<ManifestCache>();
  if (cache.now) return *cache.now;
  const Listing listing = files_named(context, project::is_manifest);
  Manifests& manifests = cache.now.emplace(Manifests{.complete = listing.complete});
  for (const std::string& path : listing.paths) cache.add(manifests, path, text_of(&context.now, path));
  sort_by_depth(manifests);
  return manifests;
}

const Manifests& manifests_then(Context& context, const Then& then) {
  ManifestCache& cache = context.run_memo.get<ManifestCache>();
  const auto [entry, is_new] = cache.by_commit.try_emplace(then.commit, Manifests{.complete = false});
  Manifests& manifests = entry->second;
  if (!is_new || !then.commit) return manifests;
  manifests = manifests_now(context);
  for (const git::Change& change : context.repository.changes(*context.files(then), context.now)) {
    if (!project::is_manifest(file_name(change.path)) || is_vendored(change.path)) continue;
    std::erase_if(manifests.all, [&](const PlacedManifest& each) { return each.path == change.path; });
    cache.add(manifests, change.path, text_of(context.files(then), change.path));
  }
  sort_by_depth(manifests);
  return manifests;
}

}  // namespace carry::check::source
