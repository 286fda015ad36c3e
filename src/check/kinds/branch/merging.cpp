#include <algorithm>

#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "carry/read/git_words.hpp"
#include "check/kinds/branch/branch.hpp"

namespace carry::check::branch_kind {
namespace {

// A branch that was only just made is reachable from its target too.
bool has_no_commits_yet(std::string_view branch, git::Repository& repository) {
  const auto& moves = git::reflog(repository, fmt::format("refs/heads/{}", branch));
  return moves.size() == 1 && moves.front().why.starts_with("branch: Created from") &&
         !moves.front().why.ends_with(branch);
}

Outcome outcome_at(const git::Oid& tip, const std::vector<git::Ref>& targets, Context& context) {
  Outcome best{.is_known = true};
  for (const git::Ref& target : targets) {
    const git::Landing landing = git::landing_of(context.repository, tip, target.target);
    Outcome outcome{true, landing.by, landing.up_to, work_among(landing.remaining, context), target};
    if (!best.target.target ||
        (outcome.by != nullptr && (best.by == nullptr || outcome.remaining.size() < best.remaining.size())))
      best = std::move(outcome);
    if (best.by != nullptr && best.remaining.empty()) break;
  }
  return best;
}

std::string account_of(std::string_view branch, const Outcome& outcome) {
  const std::string_view target = git::short_name(outcome.target.name);
  if (outcome.by == nullptr)
    return fmt::format("{} has {} that {} lacks", branch, counted(outcome.remaining.size(), "commit"),
                       target);
  if (outcome.remaining.empty())
    return fmt::format("{} was merged in {}", branch, check::describe(outcome.by));
  return fmt::format("{} landed up to {} in {}, but {} of it did not", branch, outcome.up_to->id.brief(),
                     outcome.by->id.brief(), counted(outcome.remaining.size(), "commit"));
}

// The note calls the branch its own and unmerged, yet the work that it was committed with is on the default
// branch.
std::optional<Finding> check_own_branch(const BranchClaim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const git::Commit* const own = then.committed ? repository.commit(then.commit) : nullptr;
  if (claim.home != claim.branch || own == nullptr || !repository.branch() ||
      repository.branch() != git::default_branch(repository))
    return std::nullopt;
  const git::Commit* const parent = own->parents.empty() ? nullptr : repository.commit(own->parents.front());
  const bool is_cited = parent != nullptr && contains(context.note.text, parent->id.brief());
  if (!holds_work(*own, context) && !is_cited) return std::nullopt;
  Finding found = finding(Verdict::suspect, "merged",
                          fmt::format("{} looks merged: the commits that this note was written on are in {}",
                                      claim.branch, *repository.branch()));
  cite(found, own);
  return found;
}

std::optional<Finding> check_unmerged(const BranchClaim& claim, const Outcome& outcome, const Then& then,
                                      Context& context) {
  const std::string_view branch = claim.branch;
  if (outcome.by == nullptr || !outcome.remaining.empty())
    return finding(Verdict::holds, "unmerged", account_of(branch, outcome));
  const bool is_new = is_news(*outcome.by, then, context);
  const git::Commit* const revert = standing_revert(*outcome.by, outcome.target.target, context);
  // An older merge may be that of another branch of the same name, and a reverted one has left nothing
  // behind.
  const bool may_be_namesake = !is_new && outcome.up_to == nullptr;
  const bool is_doubtful =
      claim.is_implied || read::is_lasting_name(branch) || may_be_namesake || revert != nullptr;
  if (!is_new && (then.dismissed || read::is_lasting_name(branch)))
    return finding(Verdict::unknown, "merged-before",
                   account_of(branch, outcome) + ", before this was written");
  // With no merge commit there is no telling when it was fast-forwarded.
  const Verdict verdict = is_doubtful                             ? Verdict::suspect
                          : is_new || outcome.by == outcome.up_to ? Verdict::stale
                                                                  : Verdict::wrong;
  Finding found = finding(verdict, "merged", account_of(branch, outcome));
  cite(found, outcome.by);
  if (revert != nullptr) {
    found.message += fmt::format(", and reverted in {}", revert->id.brief());
    cite(found, revert);
  }
  return found;
}

bool is_in_another_branch(std::string_view branch, const git::Commit& tip, Context& context) {
  return std::ranges::any_of(git::branches(context.repository), [&](const git::Ref& ref) {
    return !git::is_remote(ref) && git::short_name(ref.name) != branch &&
           context.repository.is_ancestor(tip.id, ref.target) == true;
  });
}

std::optional<Finding> check_merged(const BranchClaim& claim, const Outcome& outcome, const Then& then,
                                    Context& context) {
  const std::string_view branch = claim.branch;
  Finding found = finding(Verdict::holds, "merged", account_of(branch, outcome));
  const git::Commit* const revert =
      outcome.by != nullptr ? standing_revert(*outcome.by, outcome.target.target, context) : nullptr;
  if (revert != nullptr && is_news(*revert, then, context)) {
    found = finding(Verdict::stale, "reverted",
                    fmt::format("{}, and reverted in {}", found.message, check::describe(revert)));
    cite(found, revert);
  } else if (!outcome.remaining.empty()) {
    const bool is_history = claim.is_event || read::is_lasting_name(branch);
    const git::Commit* const written = context.repository.commit(then.commit);
    // Without a merge commit, all that shows of a fast-forward is that the branch's own commits are younger.
    const bool went_on =
        outcome.by != nullptr || (written != nullptr && outcome.remaining.back()->time > written->time);
    if (is_history && went_on) return finding(Verdict::holds, "merged", found.message);
    const bool may_be_unfetched =
        outcome.by == nullptr &&
        std::ranges::any_of(git::branches_named(context.repository, branch), git::is_remote);
    const bool is_doubtful =
        may_be_unfetched || !claim.is_sure ||
        (outcome.by == nullptr &&
         (may_be_squashed(outcome.remaining, outcome.target.target, context) ||
          (claim.target.empty() && is_in_another_branch(branch, *outcome.remaining.front(), context))));
    found.verdict = is_doubtful ? Verdict::suspect : went_on ? Verdict::stale : Verdict::wrong;
    found.reason = "unmerged";
    if (may_be_unfetched) found.message += ", as of the last fetch";
    cite(found, outcome.remaining.front());
    found.verify = {
        "git", "log", "--oneline",
        fmt::format("{}..{}", outcome.target.target.brief(), outcome.remaining.front()->id.brief())};
  }
  if (outcome.by != nullptr) cite(found, outcome.by);
  found.refutes_event = found.verdict == Verdict::wrong || revert != nullptr;
  return found;
}

}  // namespace

Outcome outcome_of(std::string_view branch, std::string_view target, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const auto targets = merge_targets(target, branch, context);
  if (targets.empty()) return {};
  const auto refs = git::branches_named(repository, branch);
  auto tip = refs.empty() ? git::last_seen_tip(repository, branch) : refs.front().target;
  // The local branch may lag its remote copy.
  for (const git::Ref& copy : refs) {
    if (tip && copy.target != *tip && repository.is_ancestor(*tip, copy.target) == true) tip = copy.target;
  }
  Outcome outcome = tip ? outcome_at(*tip, targets, context) : Outcome{.target = targets.front()};
  if (outcome.by != nullptr && outcome.by == outcome.up_to && has_no_commits_yet(branch, repository))
    return {.is_known = true, .target = outcome.target};
  if (outcome.by != nullptr && (outcome.remaining.empty() || !refs.empty())) return outcome;
  // A squash with conflicts or later fixes no longer matches by content, but its message may name the branch.
  const git::Commit* const merge = merge_of_branch(branch, then, context);
  const auto holds_merge = [&](const git::Ref& ref) {
    return repository.is_ancestor(merge->id, ref.target) == true;
  };
  const auto in = merge != nullptr ? std::ranges::find_if(targets, holds_merge) : targets.end();
  if (in != targets.end() && (outcome.remaining.empty() || outcome.remaining.front()->time <= merge->time)) {
    return {.is_known = true, .by = merge, .target = *in};
  }
  // Where a deleted branch was last seen is too weak to show that it was not merged.
  return refs.empty() ? Outcome{} : outcome;
}

std::optional<Finding> check_merging(const BranchClaim& claim, const Then& then, Context& context) {
  const bool says_merged = claim.says == Says::merged;
  const std::string_view branch = claim.branch;
  std::string target = claim.target;
  // A branch that HEAD has taken in is not thereby merged in the sense of "not merged yet".
  if (target.empty() && !says_merged) target = git::default_branch(context.repository).value_or("");
  const size_t gaps = context.repository.gaps();
  const Outcome outcome = outcome_of(branch, target, then, context);
  if (!outcome.is_known) {
    auto found = says_merged ? std::nullopt : check_own_branch(claim, then, context);
    return found ? found : no_such_branch(claim);
  }
  if (outcome.by == nullptr && context.repository.gaps() != gaps) return unknown_for_gap(context);
  if (outcome.by == nullptr && outcome.remaining.empty())
    return finding(Verdict::unknown, "empty", fmt::format("{} has no work of its own", branch));
  return says_merged ? check_merged(claim, outcome, then, context)
                     : check_unmerged(claim, outcome, then, context);
}

}  // namespace carry::check::branch_kind
