#include "check/git_facts.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "carry/base/path.hpp"
#include "carry/git/program.hpp"
#include "carry/git/refs.hpp"
#include "carry/read/git_words.hpp"

namespace carry::check {
namespace {

std::string_view without_remote(std::string_view branch) {
  return branch.starts_with("origin/") ? branch.substr(branch.find('/') + 1) : branch;
}

bool names_branch(const git::MergeRecord& record, std::string_view branch) {
  const std::string_view merged = record.branch;
  if (without_remote(merged) == branch) return true;
  return !record.request.empty() && contains(merged, "/") && merged.substr(merged.find('/') + 1) == branch;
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

const std::vector<RecordedMerge>& recorded_merges(const Then& then, Context& context) {
  struct MergesByThen : std::unordered_map<git::Oid, std::vector<RecordedMerge>> {};
  const auto [entry, is_new] = context.note_memo.get<MergesByThen>().try_emplace(then.commit);
  if (!is_new) return entry->second;
  std::vector<RecordedMerge>& merges = entry->second;
  std::unordered_set<const git::Commit*> seen;
  const auto add = [&](const CommitList& commits) {
    for (const git::Commit* commit : commits) {
      if (!seen.insert(commit).second) continue;
      if (auto record = git::merge_record(*commit)) merges.push_back({commit, std::move(*record)});
    }
  };
  git::Repository& repository = context.repository;
  const git::Oid tip = context.now.commit();
  add(context.since(then));
  if (is_of_present(context)) {
    for (const git::Ref& ref :
         git::branches_named(repository, git::default_branch(repository).value_or(""))) {
      add(repository.commits_between(tip, ref.target));
    }
  }
  add(repository.commits_between({}, tip));
  if (const git::Commit* const own = repository.commit(then.commit)) add({own});
  return merges;
}

const RecordedMerge* merge_of_branch(std::string_view branch, const Then& then, Context& context) {
  for (const RecordedMerge& merge : recorded_merges(then, context)) {
    const bool is_pull = merge.record.into == branch || contains(merge.commit->subject, "' of ");
    if (names_branch(merge.record, branch) && !is_pull) return &merge;
  }
  return nullptr;
}

bool has_remote_branches(Context& context) {
  return std::ranges::any_of(git::branches(context.repository), git::is_remote);
}

const git::Ref* remote_holding(const git::Oid& commit, Context& context) {
  const auto& refs = git::branches(context.repository);
  const auto is_at_it = [&](const git::Ref& ref) { return git::is_remote(ref) && ref.target == commit; };
  const auto reaches_it = [&](const git::Ref& ref) {
    return git::is_remote(ref) && context.repository.is_ancestor(commit, ref.target) == true;
  };
  auto found = std::ranges::find_if(refs, is_at_it);
  if (found == refs.end()) found = std::ranges::find_if(refs, reaches_it);
  return found != refs.end() ? &*found : nullptr;
}

CommitList unpushed_commits(const git::Oid& tip, Context& context) {
  struct UnpushedByTip : std::unordered_map<git::Oid, std::optional<CommitList>> {};
  auto& known = context.run_memo.get<UnpushedByTip>()[tip];
  if (known) return *known;
  // One walk by git costs less than one for each of perhaps thousands of remote branches.
  const auto listing =
      git::ask(context.repository, {"rev-list", "--max-count=1000", tip.hex(), "--not", "--remotes", "--"});
  if (!listing) {
    context.repository.record_gap("git rev-list failed: " + listing.error().message);
    return {};
  }
  known.emplace();
  for (const auto line : split_lines(*listing)) {
    if (const git::Commit* const commit =
            context.repository.commit(git::Oid::parse(line).value_or(git::Oid{})))
      known->push_back(commit);
  }
  return *known;
}

bool may_be_this_repository(std::string_view address, Context& context) {
  if (address.empty()) return true;
  struct Remotes {
    std::optional<std::string> listing;
  };
  auto& listing = context.run_memo.get<Remotes>().listing;
  if (!listing)
    listing = ascii_lower(
        git::ask(context.repository, {"config", "--get-regexp", "^remote\\..*\\.url$"}).value_or(""));
  // With no remote to compare with, a link is taken for this repository's; "owner/name#1" is how another's is
  // written.
  if (listing->empty()) return contains(address, "://");
  const std::string name = ascii_lower(join_path(file_name(folder_of(address)), file_name(address)));
  return contains(*listing, name + "\n") || contains(*listing, name + ".git") ||
         contains(*listing, name + "/\n");
}

}  // namespace carry::check
