#include "carry/git/landing.hpp"

#include <algorithm>
#include <unordered_set>

#include "carry/base/text.hpp"
#include "git/renames.hpp"
#include "git/state.hpp"

namespace carry::git {
namespace {

// A shorter one, such as "Fix typo", is in many squashes.
constexpr size_t shortest_telling_subject = 16;

constexpr size_t most_commits_compared = 2000;
constexpr size_t longest_branch_compared = 200;

using Commits = std::vector<const Commit*>;

// A hash for each line that the changes add or remove, with its path; sorted. Like git's patch id, it
// leaves out line numbers and whitespace.
using Patch = std::vector<size_t>;

void add_lines(Patch& patch, std::string_view label, const std::vector<std::string_view>& lines, size_t start,
               size_t count) {
  for (size_t i = start - 1; i < std::min(start - 1 + count, lines.size()); ++i) {
    std::string line(lines[i]);
    std::erase_if(line, is_space);
    if (!line.empty()) patch.push_back(std::hash<std::string>()(line.append(label)));
  }
}

Patch patch_of(Repository& repository, const std::vector<Change>& changes) {
  static const std::string nothing;
  Patch patch;
  for (const Change& change : changes) {
    const std::string* const before = change.before ? repository.blob(change.before) : &nothing;
    const std::string* const after = change.after ? repository.blob(change.after) : &nothing;
    const size_t size = patch.size();
    if (before != nullptr && after != nullptr) {
      const auto old_lines = split_lines(*before);
      const auto new_lines = split_lines(*after);
      for (const Hunk& hunk : diff_lines(*before, *after)) {
        add_lines(patch, "-" + change.path, old_lines, hunk.old_start, hunk.old_count);
        add_lines(patch, "+" + change.path, new_lines, hunk.new_start, hunk.new_count);
      }
    }
    if (patch.size() == size) patch.push_back(std::hash<std::string>()(change.path + change.after.hex()));
  }
  std::ranges::sort(patch);
  return patch;
}

// The oldest of the candidates that makes these changes, perhaps among others: at least `share` of their
// lines.
const Commit* commit_holding(Repository& repository, const std::vector<Change>& changes,
                             const Commits& candidates, double share) {
  std::optional<Patch> wanted;
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend() && !changes.empty();
       ++candidate) {
    if ((*candidate)->parents.size() != 1) continue;
    const auto& theirs = repository.changes((*candidate)->id);
    std::vector<Change> shared;
    for (const Change& change : changes) {
      if (const Change* const same = change_to(theirs, change.path)) shared.push_back(*same);
    }
    if (static_cast<double>(shared.size()) < share * static_cast<double>(changes.size())) continue;
    if (!wanted) wanted = patch_of(repository, changes);
    Patch both;
    std::ranges::set_intersection(*wanted, patch_of(repository, shared), std::back_inserter(both));
    if (static_cast<double>(both.size()) >= share * static_cast<double>(wanted->size())) return *candidate;
  }
  return nullptr;
}

// A rebase, an amend and a cherry-pick keep the author's time; a squash lists the subjects.
bool says_it_replaces(const Commit& later, const Commit& commit) {
  if (later.author_time == commit.author_time && later.subject == commit.subject) return true;
  if (later.body.empty() || contains(later.body, "reverts commit")) return false;
  return contains(later.body, "commit " + commit.id.hex()) ||
         (commit.subject.size() >= shortest_telling_subject && later.time >= commit.time &&
          contains(later.body + "\n", "* " + commit.subject + "\n"));
}

// Where a twin could be: what only `tip` has, from the fork onwards.
Commits candidates_for(Repository& repository, const Oid& commit, const Oid& tip) {
  const auto& range = repository.commits_between(commit, tip);
  if (range.size() <= most_commits_compared) return range;
  repository.record_gap(
      fmt::format("{} forked more than {} commits ago", commit.brief(), most_commits_compared));
  return {range.end() - most_commits_compared, range.end()};
}

const Commit* twin_among(Repository& repository, const Commit& commit, const Commits& candidates,
                         double share) {
  const auto named =
      std::ranges::find_if(candidates, [&](const Commit* later) { return says_it_replaces(*later, commit); });
  if (named != candidates.end()) return *named;
  return commit_holding(repository, repository.changes(commit.id), candidates, share);
}

}  // namespace

const Commit* twin_of(Repository& repository, const Commit& commit, const Oid& tip) {
  // Later commits of the same squash may have changed some of its lines again.
  constexpr double share = 0.7;
  const Commits candidates = candidates_for(repository, commit.id, tip);
  if (const Commit* const twin = twin_among(repository, commit, candidates, share)) return twin;
  const auto is_amended = [&](const Commit* later) {
    return later->author_time == commit.author_time && later->author == commit.author &&
           later->parents == commit.parents && later->time > commit.time;
  };
  const auto amended = std::ranges::find_if(candidates, is_amended);
  return amended != candidates.end() ? *amended : nullptr;
}

const Commit* entry_of(Repository& repository, const Commit& commit, const Oid& tip) {
  const auto& range = repository.commits_between(commit.id, tip);
  std::unordered_set<Oid> descendants = {commit.id};
  for (auto later = range.rbegin(); later != range.rend(); ++later) {
    if (std::ranges::any_of((*later)->parents, [&](const Oid& id) { return descendants.contains(id); })) {
      descendants.insert((*later)->id);
    }
  }
  const Commit* entry = repository.commit(tip);
  while (entry != nullptr && entry != &commit && !entry->parents.empty() &&
         descendants.contains(entry->parents.front())) {
    entry = repository.commit(entry->parents.front());
  }
  return entry;
}

Landing landing_of(Repository& repository, const Oid& branch, const Oid& target) {
  constexpr double share = 0.9;
  const Commit* const last = repository.commit(branch);
  if (last == nullptr) return {};
  if (repository.is_ancestor(branch, target) == true) return {entry_of(repository, *last, target), last};
  const Commits& own = repository.commits_between(target, branch);
  const auto fork = repository.merge_base(target, branch);
  const Commits candidates = candidates_for(repository, branch, target);
  if (own.size() > longest_branch_compared && !candidates.empty()) {
    repository.record_gap(
        fmt::format("the branch has more than {} commits of its own", longest_branch_compared));
  }
  if (!fork || candidates.empty() || own.size() > longest_branch_compared) return {.remaining = own};

  Landing landing;
  for (const Commit* commit : own) {
    const auto& whole = repository.changes(repository.at(*fork), repository.at(commit->id));
    const Commit* const twin = twin_among(repository, *commit, candidates, share);
    // A squash of the branch up to here has every line of it, so a small late commit is not overlooked.
    const Commit* const squash = commit_holding(repository, whole, candidates, twin != nullptr ? share : 1.0);
    if (landing.by == nullptr && (squash != nullptr || twin != nullptr)) {
      landing.by = squash != nullptr ? squash : twin;
      landing.up_to = commit;
    }
    if (squash != nullptr) break;
    if (twin == nullptr && commit->parents.size() == 1) landing.remaining.push_back(commit);
  }
  // The branch may have gone on after a true merge.
  const Commit* const shared = repository.commit(*fork);
  const Commit* const merge =
      landing.by == nullptr && shared != nullptr ? entry_of(repository, *shared, target) : nullptr;
  if (merge != nullptr && merge->parents.size() > 1 && merge->parents[1] == *fork) {
    landing.by = merge;
    landing.up_to = shared;
  }
  return landing;
}

}  // namespace carry::git
