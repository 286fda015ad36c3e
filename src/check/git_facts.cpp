#include "check/git_facts.hpp"

#include <algorithm>
#include <unordered_set>

#include "carry/base/path.hpp"
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "carry/os/file.hpp"
#include "carry/read/git_words.hpp"

namespace carry::check {
namespace {

std::string_view without_remote(std::string_view branch) {
  return branch.starts_with("origin/") ? branch.substr(branch.find('/') + 1) : branch;
}

bool names_branch(const git::MergeRecord& record, std::string_view branch) {
  const std::string_view merged = record.branch;
  if (without_remote(merged) == branch) return true;
  return !record.requests.empty() && contains(merged, "/") && merged.substr(merged.find('/') + 1) == branch;
}

}  // namespace

bool is_of_present(const Context& context) {
  return context.now.commit() == context.repository.head();
}

Finding unknown_in_the_past() {
  return finding(Verdict::unknown, "not-recorded",
                 "git does not record past branch tips, stashes or uncommitted files");
}

Finding unknown_for_gap(const Context& context) {
  return finding(Verdict::unknown, context.repository.is_shallow() ? "shallow" : "incomplete",
                 "cannot tell: " + context.repository.last_gap());
}

bool holds_work(const git::Commit& commit, Context& context) {
  if (commit.parents.size() > 1) return false;
  return std::ranges::any_of(context.repository.changes(commit.id),
                             [&](const git::Change& change) { return !context.is_note(change.path); });
}

CommitList work_among(const CommitList& commits, Context& context) {
  CommitList work;
  std::ranges::copy_if(commits, std::back_inserter(work),
                       [&](const git::Commit* commit) { return holds_work(*commit, context); });
  return work;
}

bool is_news(const git::Commit& commit, const Then& then, Context& context) {
  if (!then.commit) return true;
  if (commit.id == then.commit) return then.committed;
  return context.repository.is_ancestor(commit.id, then.commit) == false;
}

bool is_written_here(const Then& then, Context& context) {
  if (!then.commit) return false;
  if (!then.committed) return !then.dismissed;
  return std::ranges::any_of(git::reflog(context.repository, "HEAD"), [&](const git::Move& move) {
    return move.to == then.commit && move.why.starts_with("commit");
  });
}

std::vector<git::Ref> merge_targets(std::string_view named, std::string_view source, Context& context) {
  git::Repository& repository = context.repository;
  const git::Ref here{"refs/heads/" + repository.branch().value_or("HEAD"), context.now.commit()};
  if (!is_of_present(context)) {
    const bool is_here =
        named.empty() ? git::short_name(here.name) != source : git::short_name(here.name) == named;
    return is_here ? std::vector{here} : std::vector<git::Ref>();
  }
  if (!named.empty()) return git::branches_named(repository, named);
  auto targets = git::branches_named(repository, git::default_branch(repository).value_or(""));
  targets.push_back(here);
  for (const git::Ref& ref : git::branches(repository)) {
    if (read::is_lasting_name(git::short_name(ref.name))) targets.push_back(ref);
  }
  std::unordered_set<git::Oid> seen;
  std::erase_if(targets, [&](const git::Ref& ref) {
    return !ref.target || without_remote(git::short_name(ref.name)) == source ||
           !seen.insert(ref.target).second;
  });
  return targets;
}

bool is_lasting(const git::Ref& branch, git::Repository& repository) {
  std::string_view name = git::short_name(branch.name);
  if (git::is_remote(branch)) name.remove_prefix(name.find('/') + 1);
  return read::is_lasting_name(name) || name == git::default_branch(repository);
}

const git::Commit* standing_revert(const git::Commit& commit, const git::Oid& tip, Context& context) {
  const git::Commit* const revert = git::revert_of(context.repository, commit, tip);
  if (revert == nullptr) return nullptr;
  const git::Commit* const again = git::twin_of(context.repository, commit, tip);
  const bool is_back = again != nullptr && again != revert &&
                       context.repository.is_ancestor(revert->id, again->id) == true &&
                       git::revert_of(context.repository, *again, tip) == nullptr;
  return is_back ? nullptr : revert;
}

bool may_be_squashed(const CommitList& work, const git::Oid& target, Context& context) {
  std::unordered_set<std::string_view> paths;
  for (const git::Commit* commit : work) {
    for (const git::Change& change : context.repository.changes(commit->id)) {
      if (!context.is_note(change.path)) paths.insert(change.path);
    }
  }
  return std::ranges::any_of(
      context.repository.commits_between(work.front()->id, target), [&](const git::Commit* later) {
        return later->time >= work.back()->time &&
               std::ranges::any_of(context.repository.changes(later->id),
                                   [&](const git::Change& change) { return paths.contains(change.path); });
      });
}

std::optional<Finding> pushed_only_elsewhere(const git::Oid& tip, std::string_view remote,
                                             std::string_view branch, Context& context) {
  if (remote.empty() && branch.empty()) return std::nullopt;
  const std::string prefix = fmt::format("refs/remotes/{}/", remote);
  const auto& all = git::branches(context.repository);
  const auto is_of_remote = [&](const git::Ref& ref) { return ref.name.starts_with(prefix); };
  // "Upstream" is also git's word for the branch that one pushes to.
  if (branch.empty() && std::ranges::none_of(all, is_of_remote)) return std::nullopt;
  for (const git::Ref& ref : branch.empty() ? all : git::branches_named(context.repository, branch)) {
    if (!git::is_remote(ref) || (branch.empty() && !is_of_remote(ref))) continue;
    if (work_among(context.repository.commits_between(ref.target, tip), context).empty()) return std::nullopt;
  }
  return finding(
      Verdict::unknown, "pushed-elsewhere",
      fmt::format("it is pushed, but as of the last fetch not to {}", branch.empty() ? remote : branch));
}

std::optional<int64_t> time_of(const Then& then, Context& context) {
  if (!then.committed) {
    const int64_t modified =
        os::inspect_target(join_path(context.repository.root(), context.note_path)).modified;
    return modified != 0 ? std::optional(modified) : std::nullopt;
  }
  const git::Commit* const own = context.repository.commit(then.commit);
  return own != nullptr ? std::optional(own->time) : std::nullopt;
}

bool is_just_written(const Then& then, const Context& context) {
  return !then.committed && !then.dismissed && then.commit == context.now.commit();
}

std::optional<git::MergeRecord> find_merge(const std::function<bool(const git::MergeRecord&)>& is_wanted,
                                           const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const git::Oid tip = context.now.commit();
  std::vector<std::pair<git::Oid, git::Oid>> ranges = {{then.commit ? then.commit : tip, tip}};
  if (is_of_present(context)) {
    for (const git::Ref& ref : git::branches_named(repository, git::default_branch(repository).value_or("")))
      ranges.emplace_back(tip, ref.target);
  }
  ranges.emplace_back(git::Oid{}, tip);
  for (const auto& [base, end] : ranges) {
    const auto& merges = git::merges_between(repository, base, end);
    if (const auto found = std::ranges::find_if(merges, is_wanted); found != merges.end()) return *found;
  }
  const git::Commit* const own = repository.commit(then.commit);
  const auto record = own != nullptr ? git::merge_record(*own) : std::nullopt;
  return record && is_wanted(*record) ? record : std::nullopt;
}

const git::Commit* merge_of_branch(std::string_view branch, const Then& then, Context& context) {
  const auto merges_it = [&](const git::MergeRecord& merge) {
    const bool is_pull = merge.into == branch || contains(merge.commit->subject, "' of ");
    return names_branch(merge, branch) && !is_pull;
  };
  return find_merge(merges_it, then, context).value_or(git::MergeRecord{}).commit;
}

}  // namespace carry::check
