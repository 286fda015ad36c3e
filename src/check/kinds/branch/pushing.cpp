#include <algorithm>

#include "carry/git/refs.hpp"
#include "check/kinds/branch/branch.hpp"

namespace carry::check::branch_kind {
namespace {

// The branch that a claim is about; by default the current one.
std::optional<git::Ref> subject_of(const BranchClaim& claim, Context& context) {
  if (claim.branch.empty())
    return git::Ref{"refs/heads/" + context.repository.branch().value_or("HEAD"), context.now.commit()};
  const auto refs = git::branches_named(context.repository, claim.branch);
  return refs.empty() ? std::nullopt : std::optional(refs.front());
}

Finding no_remote() {
  return finding(Verdict::unknown, "no-remote", "this clone has no remote branches to compare with");
}

Finding check_pushed(const BranchClaim& claim, const git::Ref& branch, const Then& then, Context& context) {
  const std::string_view name = git::short_name(branch.name);
  const CommitList unpushed = work_among(git::unpushed_commits(context.repository, branch.target), context);
  if (unpushed.empty())
    return finding(Verdict::holds, "pushed", fmt::format("all work on {} is on a remote branch", name));
  const bool is_on_remote =
      std::ranges::any_of(git::branches_named(context.repository, name), git::is_remote);
  if (claim.is_event && is_on_remote)
    return finding(Verdict::holds, "pushed", fmt::format("{} was pushed, and has gone on since", name));
  // A branch that was squashed on the forge and deleted there has commits that no remote branch reaches.
  const Outcome outcome = is_on_remote ? Outcome{} : outcome_of(name, "", then, context);
  if (outcome.by != nullptr && outcome.remaining.empty() &&
      git::remote_holding(context.repository, outcome.by->id) != nullptr) {
    return finding(Verdict::holds, "pushed",
                   fmt::format("{} was merged in {}", name, check::describe(outcome.by)));
  }
  Finding found = finding(
      claim.is_event && !is_just_written(then, context) ? Verdict::suspect : Verdict::stale, "unpushed",
      fmt::format("{} has {} that no remote branch has", name, counted(unpushed.size(), "commit")));
  found.refutes_event = true;
  found.verify = {"git", "log", "--oneline", branch.target.brief(), "--not", "--remotes"};
  cite(found, unpushed.front());
  return found;
}

Finding check_unpushed(const BranchClaim& claim, const git::Ref& branch, const Then& then, Context& context) {
  const std::string_view name = git::short_name(branch.name);
  const CommitList& unpushed = git::unpushed_commits(context.repository, branch.target);
  const CommitList work = work_among(unpushed, context);
  const bool is_bare = claim.branch.empty();
  const bool is_still_there =
      is_bare && then.commit
          ? std::ranges::any_of(work,
                                [&](const git::Commit* commit) {
                                  return commit->id == then.commit || !is_news(*commit, then, context);
                                })
          : !work.empty();
  if (is_still_there)
    return finding(Verdict::holds, "unpushed",
                   fmt::format("{} has {} that no remote branch has", name, counted(work.size(), "commit")));
  // Unless it is named, the work may lie on another branch that the note speaks of, or be uncommitted.
  const auto is_ahead = [&](const git::Ref& ref) {
    return !git::is_remote(ref) && ref.name != branch.name &&
           contains_word(context.note.text, git::short_name(ref.name)) &&
           git::remote_holding(context.repository, ref.target) == nullptr;
  };
  const auto is_work = [&](const git::Dirty& dirty) { return !context.is_note(dirty.path); };
  if (is_bare && (std::ranges::any_of(git::branches(context.repository), is_ahead) ||
                  std::ranges::any_of(context.repository.status(), is_work))) {
    return finding(Verdict::unknown, "other-work",
                   fmt::format("{} is pushed, but other work here is not", name));
  }
  Finding found = finding(
      Verdict::stale, "pushed",
      work.empty() ? fmt::format("all work on {} is pushed", name) : "the commits of that time are pushed");
  found.verify = {"git", "status", "--short", "--branch"};
  cite(found, context.repository.commit(work.empty() ? branch.target : then.commit));
  return found;
}

std::optional<git::Ref> counterpart_of(const git::Ref& branch, std::string_view named,
                                       git::Repository& repository) {
  const std::string upstream = repository.upstream(git::short_name(branch.name)).value_or("");
  auto refs = git::branches_named(
      repository, !named.empty() ? named : git::short_name(upstream.empty() ? branch.name : upstream));
  std::erase_if(refs, [&](const git::Ref& ref) { return ref.name == branch.name; });
  return refs.empty() ? std::nullopt : std::optional(refs.front());
}

}  // namespace

std::optional<Finding> check_pushing(const BranchClaim& claim, const Then& then, Context& context) {
  const auto branch = subject_of(claim, context);
  if (!branch) return no_such_branch(claim);
  if (!is_of_present(context)) return unknown_in_the_past();
  if (!branch->target || !git::has_remote_branches(context.repository)) return no_remote();
  Finding found = claim.says == Says::pushed ? check_pushed(claim, *branch, then, context)
                                             : check_unpushed(claim, *branch, then, context);
  const auto other = found.reason == "pushed"
                         ? pushed_only_elsewhere(branch->target, claim.remote, claim.target, context)
                         : std::nullopt;
  return other ? *other : found;
}

std::optional<Finding> check_distance(const BranchClaim& claim, Context& context) {
  const auto branch = subject_of(claim, context);
  if (!branch) return no_such_branch(claim);
  if (!is_of_present(context)) return unknown_in_the_past();
  const auto other = counterpart_of(*branch, claim.target, context.repository);
  // "3 commits ahead of main", read on main, was written about some other branch.
  if (!other || !branch->target || (claim.branch.empty() && context.repository.branch() == claim.target)) {
    return finding(Verdict::unknown, "no-remote", "this clone lacks the branch to compare with");
  }
  const bool says_ahead = claim.says == Says::ahead;
  const git::Ref& low = says_ahead ? *other : *branch;
  const git::Ref& high = says_ahead ? *branch : *other;
  const CommitList& commits = context.repository.commits_between(low.target, high.target);
  const size_t work = work_among(commits, context).size();

  const bool is_right = work <= claim.count && claim.count <= commits.size();
  // "main" may mean the local branch or a remote's copy of it.
  const auto fits_too = [&](const git::Ref& copy) {
    return (says_ahead ? context.repository.commits_between(copy.target, high.target)
                       : context.repository.commits_between(low.target, copy.target))
               .size() == claim.count;
  };
  if (!is_right && (claim.is_rough ||
                    std::ranges::any_of(git::branches_named(context.repository, claim.target), fits_too)))
    return finding(Verdict::unknown, "inexact",
                   fmt::format("by {}, the count is {}", git::short_name(other->name), commits.size()));
  const size_t count = is_right ? claim.count : commits.size();
  Finding found =
      finding(is_right ? Verdict::holds : Verdict::stale, "recounted",
              fmt::format("{} is {} {} {}", git::short_name(branch->name), counted(count, "commit"),
                          says_ahead ? "ahead of" : "behind", git::short_name(other->name)));
  found.was = std::to_string(claim.count);
  found.now = std::to_string(count);
  found.verify = {"git", "log", "--oneline", fmt::format("{}..{}", low.target.brief(), high.target.brief())};
  cite(found, context.repository.commit(high.target));
  return found;
}

}  // namespace carry::check::branch_kind
