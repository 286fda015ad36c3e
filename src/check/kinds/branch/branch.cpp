#include "check/kinds/branch/branch.hpp"

#include <span>
#include "carry/git/refs.hpp"
#include "carry/read/git_words.hpp"

namespace carry::check::branch_kind {
namespace {

// For a branch that the note gives as where the work is: its merge since then, if all of it went in.
std::optional<Finding> merged_since(const BranchClaim& claim, const Then& then, Context& context) {
  const std::string_view branch = claim.branch;
  if (read::is_lasting_name(branch)) return std::nullopt;
  const Outcome outcome =
      outcome_of(branch, git::default_branch(context.repository).value_or(""), then, context);
  if (outcome.by == nullptr || !outcome.remaining.empty()) return std::nullopt;
  const bool is_new = is_news(*outcome.by, then, context);
  const bool is_history = claim.says == Says::exists && context.token(claim).stance.work == read::Work::done;
  const Verdict flagged = claim.says == Says::exists ? Verdict::suspect : Verdict::stale;
  Finding found = finding(is_new && !is_history ? flagged : Verdict::holds, "merged",
                          fmt::format("{} was merged in {}", branch, check::describe(outcome.by)));
  cite(found, outcome.by);
  return found;
}

std::optional<Finding> check_gone_branch(const BranchClaim& claim, const Then& then, Context& context) {
  const std::string_view branch = claim.branch;
  const git::Commit* const last =
      context.repository.commit(git::last_seen_tip(context.repository, branch).value_or(git::Oid{}));
  const read::Work work = context.token(claim).stance.work;
  if (last == nullptr || work == read::Work::done || then.dismissed || !is_of_present(context)) {
    return work == read::Work::pending && claim.says == Says::exists ? std::nullopt : no_such_branch(claim);
  }
  Finding found =
      finding(claim.is_event ? Verdict::suspect : Verdict::stale, "deleted",
              fmt::format("{} is gone from this clone; it was last seen at {}", branch, last->id.brief()));
  found.verify = {"git", "branch", "--all"};
  cite(found, last);
  return found;
}

std::optional<Finding> check_presence(const BranchClaim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const std::string_view branch = claim.branch;
  const Says says = claim.says;
  if (repository.branch() == branch)
    return finding(Verdict::holds, "current", fmt::format("{} is checked out", branch));
  auto merged = merged_since(claim, then, context);
  if (merged && (merged->verdict != Verdict::holds || says != Says::on)) return merged;
  const auto refs = git::branches_named(repository, branch);
  if (refs.empty()) return check_gone_branch(claim, then, context);
  if (says == Says::exists || (says == Says::home && git::is_checked_out(repository, branch)))
    return finding(Verdict::holds, "exists", fmt::format("{} exists", branch));
  if (!repository.branch()) return finding(Verdict::unknown, "detached", "HEAD is detached");
  if (then.dismissed && says == Says::home)
    return finding(Verdict::holds, "exists", fmt::format("{} exists", branch));
  Finding found = finding(says == Says::on ? Verdict::stale : Verdict::suspect, "switched",
                          fmt::format("{} is checked out, not {}", *repository.branch(), branch));
  found.was = branch;
  found.now = repository.branch();
  found.verify = {"git", "branch", "--show-current"};
  cite(found, repository.commit(refs.front().target));
  return found;
}

std::optional<Finding> check_branch(const BranchClaim& claim, const Then& then, Context& context) {
  const Says says = claim.says;
  if (says == Says::deleted) return check_deletion(claim, then, context);
  if (says == Says::merged || says == Says::unmerged) return check_merging(claim, then, context);
  if (says == Says::pushed || says == Says::unpushed) return check_pushing(claim, then, context);
  const std::string_view branch = claim.branch;
  if (says == Says::ahead && !branch.empty() && git::branches_named(context.repository, branch).empty()) {
    if (auto merged = merged_since(claim, then, context); merged && is_flagged(merged->verdict))
      return merged;
  }
  if (says == Says::ahead || says == Says::behind) return check_distance(claim, context);
  return check_presence(claim, then, context);
}

class BranchChecker : public CheckerOf<BranchClaim> {
 public:
  using CheckerOf::CheckerOf;

 private:
  void recognise(size_t sentence, std::vector<BranchClaim>& claims) override {
    const size_t first = claims.size();
    branch_kind::recognise(context().note, sentence, claims);
    for (BranchClaim& claim : std::span(claims).subspan(first)) {
      if (claim.says != Says::unmerged && !claim.branch.empty()) continue;
      if (!home_) home_ = home_branch(context().note);
      claim.home = *home_;
    }
  }

  std::optional<Finding> check(const BranchClaim& claim, const Then& then) override {
    auto found = check_branch(claim, then, context());
    // "Not pushed" and "2 commits ahead" speak of the note's own branch, which may not be the one checked
    // out.
    if (found && claim.branch.empty() && !claim.home.empty() && claim.home != context().repository.branch()) {
      demote(*found);
      if (found->verdict == Verdict::holds) found->verdict = Verdict::unknown;
    }
    return found;
  }

  std::optional<std::string> home_;
};

}  // namespace

std::optional<Finding> check_deletion(const BranchClaim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  auto refs = git::branches_named(repository, claim.branch);
  if (refs.empty() && !claim.is_sure) return std::nullopt;
  if (!is_of_present(context)) return unknown_in_the_past();
  const bool is_remote_only = !claim.remote.empty() && !claim.is_local;
  std::erase_if(refs, [&](const git::Ref& ref) {
    return git::is_remote(ref) ? claim.is_local && claim.remote.empty() : is_remote_only;
  });
  if (refs.empty()) {
    if (!is_written_here(then, context) || (is_remote_only && !git::has_remote_branches(repository)))
      return no_such_branch(claim);
    return finding(Verdict::holds, "deleted",
                   fmt::format("branch {} is deleted, as far as this clone shows", claim.branch));
  }
  const git::Ref& ref = refs.front();
  if (git::is_remote(ref))
    return finding(
        Verdict::unknown, "not-pruned",
        fmt::format("this clone still has {} (git fetch --prune would tell)", git::short_name(ref.name)));
  // Deleting a branch deletes its reflog, so the oldest entry is this branch's birth.
  const auto& moves = git::reflog(repository, ref.name);
  const bool is_made_again = !moves.empty() && moves.back().time > time_of(then, context);
  // A branch that was pushed may have been deleted on the forge, and each clone has its own copy.
  const bool is_this_one = claim.is_sure && is_written_here(then, context) &&
                           (claim.is_local || !repository.upstream(claim.branch));
  Finding found =
      finding(is_this_one && !is_made_again ? Verdict::wrong : Verdict::suspect, "exists",
              fmt::format("branch {} {}, at {}", claim.branch,
                          is_made_again ? "has been made again" : "still exists", ref.target.brief()));
  found.refutes_event = true;
  found.verify = {"git", "branch", "--list", claim.branch};
  cite(found, repository.commit(ref.target));
  return found;
}

std::optional<Finding> no_such_branch(const BranchClaim& claim) {
  if (!claim.is_sure) return std::nullopt;
  return finding(Verdict::unknown, "no-such-branch",
                 fmt::format("this clone has no branch {}, and no merge names it", claim.branch));
}

Kind describe() {
  return {.name = "branch", .traits = {.is_git_state = true}, .start = with_checker<BranchChecker>};
}

}  // namespace carry::check::branch_kind
