#include "check/kinds/branch/branch.hpp"

#include "carry/git/refs.hpp"
#include "carry/read/git_words.hpp"

namespace carry::check::branch_kind {
namespace {

// For a branch that the note gives as where the work is: its merge since then, if all of it went in.
std::optional<Finding> merged_since(const Claim& claim, const Then& then, Context& context) {
  const std::string_view branch = claim.operand("branch");
  if (read::is_lasting_name(branch)) return std::nullopt;
  const Outcome outcome =
      outcome_of(branch, git::default_branch(context.repository).value_or(""), then, context);
  if (outcome.by == nullptr || !outcome.remaining.empty()) return std::nullopt;
  const bool is_new = is_news(*outcome.by, then, context);
  const bool is_history =
      claim.operand("says") == "exists" && context.token(claim).stance.work == read::Work::done;
  const Verdict flagged = claim.operand("says") == "exists" ? Verdict::suspect : Verdict::stale;
  Finding found = finding(is_new && !is_history ? flagged : Verdict::holds, "merged",
                          fmt::format("{} was merged in {}", branch, check::describe(outcome.by)));
  cite(found, outcome.by);
  return found;
}

std::optional<Finding> check_deleted(const Claim& claim, const Then& then, Context& context) {
  const std::string_view branch = claim.operand("branch");
  const git::Commit* const last =
      context.repository.commit(git::last_seen_tip(context.repository, branch).value_or(git::Oid{}));
  const read::Work work = context.token(claim).stance.work;
  if (last == nullptr || work == read::Work::done || then.dismissed || !is_of_present(context)) {
    return work == read::Work::pending && claim.operand("says") == "exists" ? std::nullopt
                                                                            : no_such_branch(claim);
  }
  Finding found =
      finding(Verdict::stale, "deleted",
              fmt::format("{} is gone from this clone; it was last seen at {}", branch, last->id.brief()));
  found.verify = {"git", "branch", "--all"};
  cite(found, last);
  return found;
}

std::optional<Finding> check_presence(const Claim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const std::string_view branch = claim.operand("branch");
  const std::string_view says = claim.operand("says");
  if (repository.branch() == branch)
    return finding(Verdict::holds, "current", fmt::format("{} is checked out", branch));
  auto merged = merged_since(claim, then, context);
  if (merged && (merged->verdict != Verdict::holds || says != "on")) return merged;
  const auto refs = git::branches_named(repository, branch);
  if (refs.empty()) return check_deleted(claim, then, context);
  if (says == "exists" || (says == "home" && git::is_checked_out(repository, branch)))
    return finding(Verdict::holds, "exists", fmt::format("{} exists", branch));
  if (!repository.branch()) return finding(Verdict::unknown, "detached", "HEAD is detached");
  if (then.dismissed && says == "home")
    return finding(Verdict::holds, "exists", fmt::format("{} exists", branch));
  Finding found = finding(says == "on" ? Verdict::stale : Verdict::suspect, "switched",
                          fmt::format("{} is checked out, not {}", *repository.branch(), branch));
  found.was = branch;
  found.now = repository.branch();
  found.verify = {"git", "branch", "--show-current"};
  cite(found, repository.commit(refs.front().target));
  return found;
}

std::optional<Finding> check(const Claim& claim, const Then& then, Context& context) {
  const std::string_view says = claim.operand("says");
  if (says.ends_with("merged")) return check_merging(claim, then, context);
  if (says.ends_with("pushed")) return check_pushing(claim, then, context);
  const std::string_view branch = claim.operand("branch");
  if (says == "ahead" && !branch.empty() && git::branches_named(context.repository, branch).empty()) {
    if (auto merged = merged_since(claim, then, context); merged && is_flagged(merged->verdict))
      return merged;
  }
  if (says == "ahead" || says == "behind") return check_distance(claim, context);
  return check_presence(claim, then, context);
}

}  // namespace

std::optional<Finding> no_such_branch(const Claim& claim) {
  if (claim.operand("sure").empty()) return std::nullopt;
  return finding(Verdict::unknown, "no-such-branch",
                 fmt::format("this clone has no branch {}, and no merge names it", claim.operand("branch")));
}

Kind describe() {
  return {.name = "branch", .recognise = recognise, .check = check};
}

}  // namespace carry::check::branch_kind
