// What differs between two trees, or a tree and the working tree.
#include <algorithm>

#include "carry/base/path.hpp"
#include "git/snapshots.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

// Compares two trees, never opening a subtree that is the same in both.
class TreeDiff {
 public:
  explicit TreeDiff(Store& store) : store_(&store) {}

  std::vector<Change> run(const Oid& before, const Oid& after) {
    compare_trees(before, after, "");
    return std::move(changes_);
  }

 private:
  void compare_trees(const Oid& before, const Oid& after, const std::string& folder) {
    static const Tree empty;
    if (before == after || folder.size() > longest_path || store_->out_of_time()) return;
    const Tree* const left = before ? store_->tree(before) : &empty;
    const Tree* const right = after ? store_->tree(after) : &empty;
    if (left == nullptr || right == nullptr) return;
    for (size_t l = 0, r = 0; l < left->size() || r < right->size();) {
      int order = l < left->size() ? -1 : 1;
      if (l < left->size() && r < right->size()) order = left->compare(l, *right, r);
      const std::string_view name = order <= 0 ? left->name(l) : right->name(r);
      const TreeEntry was = order <= 0 ? left->entry(l++) : TreeEntry{};
      const TreeEntry is = order >= 0 ? right->entry(r++) : TreeEntry{};
      if (was != is) add(was, is, join_path(folder, name));
    }
  }

  void add(const TreeEntry& was, const TreeEntry& is, std::string path) {
    if (was.type == EntryType::folder || is.type == EntryType::folder) {
      compare_trees(was.id, is.id, path);
      return;
    }
    for (const TreeEntry& side : {was, is}) {
      if (side.type == EntryType::submodule) store_->mark_foreign(side.id);
    }
    const auto type = is ? Change::Type::modified : Change::Type::deleted;
    changes_.push_back({was ? type : Change::Type::added, std::move(path), was.id, is.id});
  }

  Store* store_;
  std::vector<Change> changes_;
};

const std::vector<Change>& changes_between(Repository::State& state, const Oid& before, const Oid& after) {
  return state.gaps->remember(state.tree_changes, std::pair(before, after), [&]() -> std::vector<Change> {
    const Commit* const left = state.store.commit(before);
    const Commit* const right = state.store.commit(after);
    if ((before && left == nullptr) || (after && right == nullptr)) return {};
    return compare_trees(state.store, before ? left->tree : Oid{}, after ? right->tree : Oid{});
  });
}

bool is_changed_back(Repository& repository, const Change& change) {
  const std::string* const old = repository.blob(change.before);
  const std::string* const now = repository.working_tree().read(change.path);
  return old != nullptr && now != nullptr && *old == *now;
}

std::vector<Change> changes_to_working_tree(Repository& repository, const Oid& before) {
  const auto& committed = changes_between(repository.state(), before, repository.head());
  const Commit* const base = repository.commit(before);
  std::vector<Change> changes;
  auto next = committed.begin();
  for (const Dirty& dirty : repository.status()) {
    while (next != committed.end() && next->path < dirty.path) changes.push_back(*next++);
    const bool also_committed = next != committed.end() && next->path == dirty.path;
    if (also_committed) ++next;
    const TreeEntry was =
        base != nullptr ? repository.state().store.entry_at(*base, dirty.path) : TreeEntry{};
    if (was.type == EntryType::submodule) repository.state().store.mark_foreign(was.id);
    const bool existed = was && was.type != EntryType::folder;
    if (dirty.type == Change::Type::deleted) {
      if (existed) changes.push_back({Change::Type::deleted, dirty.path, was.id});
    } else if (!existed) {
      changes.push_back({Change::Type::added, dirty.path});
    } else if (Change change{Change::Type::modified, dirty.path, was.id};
               !also_committed || !is_changed_back(repository, change)) {
      changes.push_back(std::move(change));
    }
  }
  changes.insert(changes.end(), next, committed.end());
  return changes;
}

}  // namespace

std::vector<Change> compare_trees(Store& store, const Oid& before, const Oid& after) {
  return TreeDiff(store).run(before, after);
}

const std::vector<Change>& Repository::changes(const Oid& commit) {
  static const std::vector<Change> none;
  const Commit* const found = state_->store.commit(commit);
  if (found == nullptr) return none;
  if (found->is_boundary) {
    state_->store.record_boundary();
    return none;
  }
  return changes_between(*state_, found->parents.empty() ? Oid{} : found->parents.front(), commit);
}

const std::vector<Change>& Repository::changes(Snapshot& before, Snapshot& after) {
  if (!after.is_working_tree()) return changes_between(*state_, before.commit(), after.commit());
  return state_->gaps->remember(state_->working_changes, before.commit(),
                                [&] { return changes_to_working_tree(*this, before.commit()); });
}

}  // namespace carry::git
