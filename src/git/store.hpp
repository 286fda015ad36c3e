#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "carry/base/deadline.hpp"
#include "git/gaps.hpp"
#include "git/objects.hpp"
#include "git/supplier.hpp"

namespace carry::git {

/// A repository's objects, parsed once. Asking for one that is missing or corrupt records a gap.
class Store {
 public:
  Store(Supplier& supplier, Gaps& gaps, const Location& location, Deadline deadline);

  const Commit* commit(const Oid& id);
  const Tree* tree(const Oid& id);
  const std::string* blob(const Oid& id);
  /// The object itself, or what it tags.
  Oid peel(Oid id);
  /// The commit that the object is or tags. Records no gap, since the name may come from anywhere.
  std::optional<Oid> as_commit(const Oid& id);
  /// What a commit has at a path. Links and submodules are not entered.
  TreeEntry entry_at(const Commit& commit, std::string_view path);

  bool is_shallow() const { return !boundary_.empty(); }
  /// How many commits have been read, for searches that bound their cost.
  size_t commits_read() const { return commits_.size(); }
  Gaps& gaps() { return *gaps_; }
  /// Records a gap if the deadline has passed.
  bool out_of_time();
  void record_boundary();
  /// A submodule's commit is no object of this repository, so it is not missing either.
  void mark_foreign(const Oid& id) { foreign_.insert(id); }

 private:
  const Commit* keep_commit(const Oid& id, std::string_view data);
  void record_missing(const Oid& id);

  Supplier* supplier_;
  Gaps* gaps_;
  std::string common_dir_;
  Deadline deadline_;
  std::unordered_set<Oid> boundary_;
  std::unordered_set<Oid> foreign_;
  std::unordered_map<Oid, Commit> commits_;
  std::unordered_map<Oid, Remembered<std::optional<Tree>>> trees_;
  std::unordered_map<Oid, Remembered<std::optional<std::string>>> blobs_;
};

/// The files that differ between two trees, sorted by path. No object stands for the empty tree.
std::vector<Change> compare_trees(Store& store, const Oid& before, const Oid& after);

}  // namespace carry::git
