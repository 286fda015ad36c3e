#include "app/restart/new_saves.hpp"

#include <algorithm>
#include <unordered_set>

#include "app/restart/trailers.hpp"
#include "carry/git/history.hpp"

namespace carry::restart {
namespace {

using Commits = std::vector<const git::Commit*>;

/// A rebase, an amend and a cherry-pick keep these.
bool same_authorship(const git::Commit& left, const git::Commit& right) {
  return left.author_time == right.author_time && left.author == right.author;
}

/// The commits that the branch has gained since the baseline, and which of them are old work.
class Arrivals {
 public:
  Arrivals(git::Repository& repository, std::string path, const Baseline& since)
      : repository_(&repository),
        path_(std::move(path)),
        base_(since.head ? repository.commit(since.head) : nullptr),
        commits_(repository.commits_between(since.head, repository.head())) {
    if (base_ != nullptr) originals_ = repository.commits_between(repository.head(), since.head);
    for (const auto& tip : since.other_tips) add_branch(tip);
    match_replays();
  }

  const Commits& newest_first() const { return commits_; }

  bool is_old(const git::Commit& commit) const {
    return known_.contains(commit.id) || replays_.contains(commit.id) || predates_base(commit);
  }

  /// Whether it is an old commit that was made again with other text in the note.
  bool amends_text(const git::Commit& commit) const {
    const auto text = repository_->at(commit.id).blob(path_);
    bool amends = false;
    for (const auto* original : originals_) {
      if (!same_authorship(*original, commit)) continue;
      if (repository_->at(original->id).blob(path_) == text) return false;
      amends = true;
    }
    return amends && !known_.contains(commit.id);
  }

 private:
  // A branch that ends before the base needs no walk: `predates_base` covers all of it.
  void add_branch(const git::Oid& tip) {
    const git::Commit* newest = repository_->commit(tip);
    if (newest == nullptr || (base_ != nullptr && newest->time < base_->time)) return;
    for (const auto* commit : repository_->commits_between(base_ != nullptr ? base_->id : git::Oid{}, tip)) {
      const bool arrived = std::ranges::find(commits_, commit) != commits_.end();
      if (known_.insert(commit->id).second && !arrived) originals_.push_back(commit);
    }
  }

  // Each original accounts for one arrival, the oldest, so that a new save in the same second still counts.
  void match_replays() {
    for (const auto* original : originals_) {
      const auto replay = std::find_if(commits_.rbegin(), commits_.rend(), [&](const git::Commit* commit) {
        if (!same_authorship(*original, *commit) || replays_.contains(commit->id)) return false;
        return is_save_of(*original, path_) ? is_save_of(*commit, path_)
                                            : original->subject == commit->subject;
      });
      if (replay != commits_.rend()) replays_.insert((*replay)->id);
    }
  }

  // Clocks differ between machines, so a commit made in one go on top of the base is new whatever its date.
  bool predates_base(const git::Commit& commit) const {
    if (base_ == nullptr || commit.author_time >= base_->time) return false;
    return commit.author_time != commit.time || repository_->is_ancestor(base_->id, commit.id) != true;
  }

  git::Repository* repository_;
  std::string path_;
  const git::Commit* base_;
  Commits commits_;
  Commits originals_;  // what existed at the baseline and is not on the branch now
  std::unordered_set<git::Oid> known_;
  std::unordered_set<git::Oid> replays_;
};

bool was_made_after(git::Repository& repository, const git::Commit& private_save, const Baseline& since) {
  if (since.private_tips) return std::ranges::count(*since.private_tips, private_save.id) == 0;
  const git::Commit* base = since.head ? repository.commit(since.head) : nullptr;
  if (base == nullptr) return true;
  const auto beside = git::saved_at_head(private_save);
  // A save beside the base itself may be of any age.
  if (!beside || *beside == base->id) return false;
  if (repository.is_ancestor(base->id, *beside) == true) return true;
  // Where HEAD has gone to another line of history, only the clock can tell.
  return repository.is_ancestor(*beside, base->id) == false && private_save.time > base->time;
}

}  // namespace

std::optional<NewSave> newest_branch_save(git::Repository& repository, const std::string& path,
                                          const Baseline& since) {
  const git::Oid head = repository.head();
  if (!head || head == since.head) return std::nullopt;
  const git::Commit* writer = nullptr;
  if (repository.at(head).blob(path) != repository.at(since.head).blob(path)) {
    const auto touching = git::commits_touching(repository, since.head, head, path);
    if (!touching.empty()) writer = touching.front();
  }
  const Arrivals arrivals(repository, path, since);
  for (const auto* commit : arrivals.newest_first()) {
    if (commit != writer && !is_save_of(*commit, path)) continue;
    if (!arrivals.is_old(*commit)) {
      const bool is_current = repository.at(commit->id).blob(path) == repository.at(head).blob(path);
      return NewSave{commit->id, is_current && asks_for_restart(*commit, path)};
    }
    // An amended save still has its trailers, but they asked for the restart before this one.
    if (commit == writer && arrivals.amends_text(*commit)) return NewSave{commit->id, false};
  }
  return std::nullopt;
}

std::optional<NewSave> newest_private_save(git::Repository& repository, const std::string& path,
                                           const Baseline& since) {
  const auto tip = git::private_tip(repository, path);
  const git::Commit* save = tip ? repository.commit(*tip) : nullptr;
  if (save == nullptr || !was_made_after(repository, *save, since)) return std::nullopt;
  return NewSave{save->id, asks_for_restart(*save, path)};
}

}  // namespace carry::restart
