#include "carry/git/history.hpp"

#include <algorithm>
#include <span>

#include "carry/base/text.hpp"
#include "git/renames.hpp"
#include "git/snapshots.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

constexpr size_t most_commits_per_version = 100000;

// A file as some commit has it.
struct Placed {
  const Commit* commit = nullptr;
  std::string path;
  Oid blob;
};

// The file in the parent that has the same content, else in the first that has it at all.
std::optional<Placed> in_parent(Repository& repository, const Placed& file) {
  Store& store = repository.state().store;
  std::optional<Placed> older;
  for (const Oid& id : file.commit->parents) {
    const Commit* const parent = store.commit(id);
    const TreeEntry entry = parent != nullptr ? store.entry_at(*parent, file.path) : TreeEntry{};
    if (entry.id == file.blob) return Placed{parent, file.path, entry.id};
    if (!older && entry.type == EntryType::file) older = Placed{parent, file.path, entry.id};
  }
  if (older) return older;
  const auto& changes = repository.changes(file.commit->id);
  const Change* const added = file.commit->parents.empty() ? nullptr : change_to(changes, file.path);
  const Change* const source = added != nullptr ? rename_partner(repository, changes, *added) : nullptr;
  if (source == nullptr) return std::nullopt;
  return Placed{store.commit(file.commit->parents.front()), source->path, source->before};
}

TreeEntry entry_in(Store& store, const Oid& commit, std::string_view path) {
  const Commit* const found = store.commit(commit);
  return found != nullptr ? store.entry_at(*found, path) : TreeEntry{};
}

using CommitSpan = std::span<const Commit* const>;

// The newest commit that lacks the path while its parents have it. A merge that only takes over a side's
// deletion counts if that side's commit is not among these.
CommitSpan::iterator find_removal(Store& store, CommitSpan commits, std::string_view path) {
  auto merge = commits.end();
  for (auto commit = commits.begin(); commit != commits.end() && !store.out_of_time(); ++commit) {
    const auto& parents = (*commit)->parents;
    if (store.entry_at(**commit, path)) continue;
    const auto having = std::ranges::count_if(
        parents, [&](const Oid& id) { return static_cast<bool>(entry_in(store, id, path)); });
    if (having > 0 && static_cast<size_t>(having) == parents.size()) return commit;
    if (having > 0) merge = commit;
  }
  return merge;
}

bool says_it_reverts(const Commit& revert, const Commit& commit) {
  constexpr std::string_view formula = "reverts commit ";
  // What is reverted in part has not been undone.
  const std::string message = ascii_lower(revert.subject + " " + revert.body);
  if (contains(message, "partially revert") || contains(message, "partly revert") ||
      contains(message, "partial revert"))
    return false;
  bool names_another = false;
  for (size_t at = revert.body.find(formula); at != std::string::npos;
       at = revert.body.find(formula, at + 1)) {
    const std::string_view rest = std::string_view(revert.body).substr(at + formula.size());
    const std::string_view hash = rest.substr(0, rest.find_first_not_of("0123456789abcdef"));
    if (hash.size() >= 7 && commit.id.hex().starts_with(hash)) return true;
    names_another = true;
  }
  // A rebase or squash changes the hash, and keeps the subject.
  const std::string_view subject = revert.subject;
  if (!subject.starts_with("Revert") && !subject.starts_with("revert")) return false;
  if (names_another && !contains(commit.subject, " ")) return false;
  return contains(subject, fmt::format("\"{}\"", commit.subject)) ||
         subject.ends_with(": " + commit.subject) || contains_word(subject, commit.id.brief());
}

}  // namespace

FileHistory::FileHistory(Repository& repository, const Oid& tip, std::string path)
    : repository_(&repository), cursor_(tip), path_(std::move(path)) {}

std::optional<Revision> FileHistory::version(size_t index) {
  Store& store = repository_->state().store;
  while (index >= versions_.size() && cursor_) {
    const size_t gaps = repository_->gaps();
    auto& snapshot = static_cast<PathSnapshot&>(repository_->at(cursor_));
    Placed file{store.commit(std::exchange(cursor_, {})), snapshot.real_path(path_).value_or("")};
    if (const auto blob = snapshot.blob(file.path)) {
      file.blob = *blob;
      file.commit = repository_->state().path_log.skip_unchanged(*repository_, file.commit, file.path);
      auto older = in_parent(*repository_, file);
      for (size_t steps = 0; older && older->blob == file.blob; ++steps) {
        if (steps == most_commits_per_version)
          repository_->record_gap(fmt::format("{} is too old to date", path_));
        if (steps == most_commits_per_version || store.out_of_time()) {
          older.reset();
          break;
        }
        file = std::move(*older);
        older = in_parent(*repository_, file);
      }
      versions_.push_back({file.commit->id, file.path, file.blob});
      if (older) std::tie(cursor_, path_) = std::pair(older->commit->id, older->path);
    }
    cut_short_ = repository_->gaps() != gaps;
  }
  return index < versions_.size() ? std::optional(versions_[index]) : std::nullopt;
}

std::vector<const Commit*> commits_touching(Repository& repository, const Oid& base, const Oid& tip,
                                            std::string_view path) {
  Store& store = repository.state().store;
  std::vector<const Commit*> touching;
  for (const Commit* commit : repository.commits_between(base, tip)) {
    if (store.out_of_time()) break;
    const TreeEntry entry = store.entry_at(*commit, path);
    if (commit->is_boundary || (commit->parents.empty() && !entry)) continue;
    if (std::ranges::none_of(commit->parents,
                             [&](const Oid& id) { return entry_in(store, id, path) == entry; })) {
      touching.push_back(commit);
    }
  }
  return touching;
}

Fate fate_of(Repository& repository, Snapshot& before, Snapshot& after, std::string_view path) {
  Store& store = repository.state().store;
  Snapshot& tip = repository.at(after.commit());
  CommitSpan later = repository.commits_between(before.commit(), after.commit());
  Fate fate;
  std::optional<std::string> name(path);
  while (name && !tip.exists(*name)) {
    const auto removal = find_removal(store, later, *name);
    if (removal == later.end()) {
      name.reset();
      break;
    }
    fate.commit = *removal;
    later = {later.begin(), removal};
    name = new_name(repository, repository.changes(fate.commit->id), *name);
  }
  if (name && !after.exists(*name)) {
    fate.commit = nullptr;
    name = new_name(repository, repository.changes(tip, after), *name);
  }
  // A move can also be made in two steps: a copy, and later the deletion.
  if (!name) name = new_name(repository, repository.changes(before, after), path);
  if (name && *name != path && after.exists(*name)) fate.renamed_to = std::move(name);
  return fate;
}

const Commit* deletion_of(Repository& repository, const Oid& tip, std::string_view path) {
  const CommitSpan searched = repository.commits_between({}, tip);
  const auto removal = find_removal(repository.state().store, searched, path);
  return removal != searched.end() ? *removal : nullptr;
}

bool is_revert(const Commit& commit) {
  return commit.subject.starts_with("Revert \"") && !commit.subject.starts_with("Revert \"Revert");
}

const Commit* revert_of(Repository& repository, const Commit& commit, const Oid& tip) {
  // `undone` alternates: a revert, then a revert of that or the same change made again.
  const Commit* last = &commit;
  bool undone = false;
  const auto& later = repository.commits_between(commit.id, tip);
  for (auto next = later.rbegin(); next != later.rend(); ++next) {
    if (says_it_reverts(**next, *last) || (undone && (*next)->subject == commit.subject)) {
      last = *next;
      undone = !undone;
    }
  }
  return undone ? last : nullptr;
}

}  // namespace carry::git
