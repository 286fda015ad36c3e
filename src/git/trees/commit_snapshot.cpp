#include "carry/base/path.hpp"
#include "git/snapshots.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

class CommitSnapshot final : public PathSnapshot {
 public:
  CommitSnapshot(Repository& repository, const Oid& commit)
      : PathSnapshot(repository), store_(&repository.state().store), commit_(commit) {}

  Oid commit() const override { return commit_; }
  bool is_working_tree() const override { return false; }

 private:
  TreeEntry entry(std::string_view path) {
    const Commit* const found = store_->commit(commit_);
    return found != nullptr ? store_->entry_at(*found, path) : TreeEntry{};
  }

  EntryType plain_type(const std::string& path) override { return entry(path).type; }
  std::optional<Oid> plain_blob(const std::string& path) override { return entry(path).id; }

  std::optional<std::string> link_target(const std::string& path) override {
    const std::string* const target = store_->blob(entry(path).id);
    return target != nullptr ? std::optional(*target) : std::nullopt;
  }

  const std::string* plain_read(const std::string& path) override {
    const Oid id = entry(path).id;
    const std::string* const bytes = store_->blob(id);
    if (bytes == nullptr || !is_lfs_pointer(*bytes)) return bytes;
    Snapshot& now = repository().working_tree();
    if (now.is_working_tree() && now.blob(path) == id) return now.read(path);
    repository().record_gap(fmt::format("{} is kept in Git LFS", path));
    return nullptr;
  }

  std::vector<Entry> plain_list(const std::string& folder) override {
    std::vector<Entry> entries;
    const Tree* const tree = store_->tree(entry(folder).id);
    for (size_t i = 0; tree != nullptr && i < tree->size(); ++i) {
      entries.push_back({std::string(tree->name(i)), tree->entry(i).type});
    }
    return entries;
  }

  std::vector<std::string> plain_files(const std::string& folder) override {
    std::vector<std::string> paths;
    collect(entry(folder).id, folder, paths);
    return paths;
  }

  // Git's order within a tree makes the paths come out sorted.
  void collect(const Oid& id, const std::string& folder, std::vector<std::string>& paths) {
    const Tree* const tree =
        folder.size() > longest_path || store_->out_of_time() ? nullptr : store_->tree(id);
    for (size_t i = 0; tree != nullptr && i < tree->size(); ++i) {
      const TreeEntry child = tree->entry(i);
      if (child.type == EntryType::folder) {
        collect(child.id, join_path(folder, tree->name(i)), paths);
      } else if (child.type != EntryType::submodule) {
        paths.push_back(join_path(folder, tree->name(i)));
      }
    }
  }

  Snapshot* submodule(const std::string& path) override {
    Repository* const inner = repository().state().submodule(path);
    return inner != nullptr ? &inner->at(entry(path).id) : nullptr;
  }

  Store* store_;
  Oid commit_;
};

}  // namespace

std::unique_ptr<Snapshot> commit_snapshot(Repository& repository, const Oid& commit) {
  return std::make_unique<CommitSnapshot>(repository, commit);
}

}  // namespace carry::git
