#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"
#include "git/snapshots.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

// The disk, with HEAD standing in for what a sparse checkout leaves out. git is asked for the status only
// when the disk and HEAD differ.
class WorkingTree final : public PathSnapshot {
 public:
  explicit WorkingTree(Repository& repository)
      : PathSnapshot(repository), state_(&repository.state()), head_(&repository.at(repository.head())) {}

  Oid commit() const override { return state_->head; }
  bool is_working_tree() const override { return true; }

 private:
  std::string on_disk(const std::string& path) const { return state_->location.root + "/" + path; }

  TreeEntry in_head(std::string_view path) {
    const Commit* const head = state_->store.commit(state_->head);
    return head != nullptr ? state_->store.entry_at(*head, path) : TreeEntry{};
  }

  // For a path that HEAD has and the disk lacks.
  bool is_left_out(const std::string& path, EntryType type) {
    const auto dirty = state_->status.within(path);
    const auto deleted = static_cast<size_t>(std::ranges::count(dirty, Change::Type::deleted, &Dirty::type));
    return deleted == 0 || (type == EntryType::folder && deleted < head_->files(path).size());
  }

  EntryType type_given(os::FileType found, const std::string& path, const TreeEntry& committed) {
    switch (found) {
      case os::FileType::folder:
        return committed.type == EntryType::submodule ? EntryType::submodule : EntryType::folder;
      case os::FileType::link:
        return EntryType::link;
      case os::FileType::none:
        return committed && is_left_out(path, committed.type) ? committed.type : EntryType::none;
      default:
        return EntryType::file;
    }
  }

  EntryType plain_type(const std::string& path) override {
    return state_->gaps->remember(types_, path, [&] {
      const auto found = os::inspect(on_disk(path)).type;
      const bool is_settled = found == os::FileType::file || found == os::FileType::link;
      return type_given(found, path, is_settled ? TreeEntry{} : in_head(path));
    });
  }

  std::optional<std::string> link_target(const std::string& path) override {
    if (auto target = os::link_text(on_disk(path))) return target;
    const std::string* const committed = state_->store.blob(in_head(path).id);
    return committed != nullptr ? std::optional(*committed) : std::nullopt;
  }

  const std::string* bytes_on_disk(const std::string& path) {
    const auto [found, is_new] = contents_.try_emplace(path);
    // The git directory holds credentials, which no note should be able to quote.
    if (is_new && !is_in_git_dir(path)) {
      if (auto bytes = os::read_file(on_disk(path), largest_blob)) found->second = std::move(*bytes);
    }
    return found->second ? &*found->second : nullptr;
  }

  const std::string* plain_read(const std::string& path) override {
    const std::string* bytes = bytes_on_disk(path);
    if (bytes == nullptr && os::inspect(on_disk(path)).type == os::FileType::none) {
      bytes = state_->store.blob(in_head(path).id);
    }
    if (bytes == nullptr || !is_lfs_pointer(*bytes)) return bytes;
    state_->gaps->record(fmt::format("{} is kept in Git LFS and has not been fetched", path));
    return nullptr;
  }

  std::optional<Oid> plain_blob(const std::string& path) override {
    const TreeEntry committed = in_head(path);
    if (committed.type != EntryType::file) return std::nullopt;
    const auto has_same_bytes = [&] {
      const std::string* const now = bytes_on_disk(path);
      const std::string* const then = now != nullptr ? state_->store.blob(committed.id) : nullptr;
      return then != nullptr && *then == *now;
    };
    // Bytes that differ may be the same content, after a filter or a change of line ends.
    const auto is_clean = [&] { return state_->status.within(path).empty(); };
    const bool is_same = (state_->status.is_loaded() && is_clean()) || has_same_bytes() || is_clean();
    return is_same ? std::optional(committed.id) : std::nullopt;
  }

  // As git would: a new folder counts once it holds a file that is not ignored.
  bool shows_as_new(const std::string& path, os::FileType type) {
    if (type == os::FileType::other || path.size() > longest_path || repository().is_ignored(path))
      return false;
    if (type != os::FileType::folder) return true;
    return std::ranges::any_of(os::list_folder(on_disk(path)), [&](const os::FolderEntry& entry) {
      return shows_as_new(join_path(path, entry.name), entry.type);
    });
  }

  std::vector<Entry> plain_list(const std::string& folder) override {
    const auto present = os::list_folder(on_disk(folder));
    const TreeEntry committed = in_head(folder);
    const Tree* const tree = committed.type == EntryType::folder ? state_->store.tree(committed.id) : nullptr;
    std::vector<Entry> entries;
    size_t tracked = 0;
    for (const auto& entry : present) {
      const TreeEntry known = tree != nullptr ? tree->find(entry.name) : TreeEntry{};
      if (known) ++tracked;
      if (known || shows_as_new(join_path(folder, entry.name), entry.type)) {
        entries.push_back({entry.name, type_given(entry.type, {}, known)});
      }
    }
    for (size_t i = 0; tree != nullptr && tracked < tree->size() && i < tree->size(); ++i) {
      const std::string name(tree->name(i));
      if (std::ranges::binary_search(present, name, {}, &os::FolderEntry::name)) continue;
      const EntryType type = plain_type(join_path(folder, name));
      if (type != EntryType::none) entries.push_back({name, type});
    }
    return entries;
  }

  std::vector<std::string> plain_files(const std::string& folder) override {
    static const std::vector<std::string> none;
    const auto& committed = in_head(folder).type == EntryType::folder ? head_->files(folder) : none;
    std::vector<std::string> paths;
    paths.reserve(committed.size());
    auto next = committed.begin();
    for (Dirty& dirty : state_->status.within(folder)) {
      while (next != committed.end() && *next < dirty.path) paths.push_back(*next++);
      if (next != committed.end() && *next == dirty.path) ++next;
      if (dirty.type != Change::Type::deleted &&
          os::inspect(on_disk(dirty.path)).type != os::FileType::folder) {
        paths.push_back(std::move(dirty.path));
      }
    }
    paths.insert(paths.end(), next, committed.end());
    return paths;
  }

  Snapshot* submodule(const std::string& path) override {
    Repository* const inner = state_->submodule(path);
    return inner != nullptr ? &inner->working_tree() : nullptr;
  }

  Repository::State* state_;
  Snapshot* head_;
  std::unordered_map<std::string, Remembered<EntryType>> types_;
  std::unordered_map<std::string, std::optional<std::string>> contents_;
};

}  // namespace

std::unique_ptr<Snapshot> working_tree_snapshot(Repository& repository) {
  return std::make_unique<WorkingTree>(repository);
}

}  // namespace carry::git
