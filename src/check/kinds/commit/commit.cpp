#include "check/kinds/commit/commit.hpp"

#include <algorithm>

#include <span>
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "check/git_facts.hpp"

namespace carry::check::commit_kind {
namespace {

std::optional<Finding> check_absent(const CommitClaim& claim, const Then& then, Context& context) {
  if (!claim.is_sure) return std::nullopt;
  const std::string_view hash = claim.hash;
  if (context.repository.is_shallow()) {
    return finding(Verdict::unknown, "shallow",
                   fmt::format("{} is not in this shallow clone (git fetch --unshallow may bring it)", hash));
  }
  if (is_just_written(then, context) && !claim.is_elsewhere && claim.says != Says::history) {
    Finding found =
        finding(Verdict::suspect, "no-such-commit", fmt::format("this repository has no commit {}", hash));
    found.verify = {"git", "log", "--oneline", "-5"};
    return found;
  }
  return finding(
      Verdict::unknown, "no-such-commit",
      fmt::format("{} is not in this clone; it may have been rewritten, or be another repository's", hash));
}

// A commit as some branch has it.
struct Arrival {
  const git::Commit* commit = nullptr;  // itself or its twin
  git::Ref in;
};

Arrival arrival_in(const std::vector<git::Ref>& targets, const git::Commit& commit,
                   git::Repository& repository) {
  const size_t gaps = repository.gaps();
  for (const git::Ref& target : targets) {
    if (repository.is_ancestor(commit.id, target.target) == true) return {&commit, target};
  }
  for (const git::Ref& target : targets) {
    if (repository.gaps() != gaps) break;
    if (const git::Commit* const twin = git::twin_of(repository, commit, target.target))
      return {twin, target};
  }
  return {};
}

std::string where_is(const git::Commit& commit, const Arrival& arrival) {
  const std::string place = fmt::format("{} is in {}", commit.id.brief(), git::short_name(arrival.in.name));
  return arrival.commit == &commit
             ? place
             : fmt::format("{}, rewritten as {}", place, check::describe(arrival.commit));
}

// Whether the note itself goes on to say that the commit was undone.
bool tells_of_revert(const CommitClaim& claim, const git::Commit& revert, const Context& context) {
  const read::Block& block = context.note.block_of(context.sentence(claim));
  const auto own = std::span(context.note.sentences)
                       .subspan(block.first_sentence, block.end_sentence - block.first_sentence);
  // A forge ends the subject with the number of the request that reverts.
  const size_t number = revert.subject.ends_with(')') ? revert.subject.rfind("(#") : std::string::npos;
  const bool names_request =
      number != std::string::npos &&
      contains_word(context.note.text, revert.subject.substr(number + 1, revert.subject.size() - number - 2));
  return names_request || contains(context.note.text, revert.id.brief()) ||
         std::ranges::any_of(own,
                             [](const read::Sentence& sentence) { return sentence.has("git_undone"_cue); });
}

// A commit that is on no branch may live on in a squash that changed it. A reset shows that it was given up.
bool was_reset_away(const git::Commit& commit, git::Repository& repository) {
  const auto& moves = git::reflog(repository, "HEAD");
  for (size_t i = 0; i + 1 < moves.size(); ++i) {
    if (moves[i].why.starts_with("reset:") && repository.is_ancestor(commit.id, moves[i + 1].to) == true &&
        repository.is_ancestor(commit.id, moves[i].to) == false)
      return true;
  }
  return false;
}

Finding check_arrived(const CommitClaim& claim, const git::Commit& commit, const Arrival& arrival,
                      const Then& then, Context& context) {
  const Says says = claim.says;
  const git::Commit* const revert =
      says == Says::history ? nullptr : standing_revert(*arrival.commit, arrival.in.target, context);
  const bool is_new = revert != nullptr && is_news(*revert, then, context);
  if (revert != nullptr &&
      (is_new || (says != Says::nothing && !then.dismissed && !tells_of_revert(claim, *revert, context)))) {
    // A hash that is only named is not said to stand.
    const Verdict verdict = says == Says::nothing ? Verdict::suspect
                            : is_new              ? Verdict::stale
                                                  : Verdict::wrong;
    Finding found = finding(verdict, "reverted",
                            fmt::format("{} was reverted by {}", commit.id.brief(), check::describe(revert)));
    found.refutes_event = true;
    cite(found, revert);
    return found;
  }
  if (revert != nullptr && says != Says::nothing && !then.dismissed)
    return finding(Verdict::unknown, "reverted",
                   fmt::format("{} was reverted by {}, as the note seems to know", commit.id.brief(),
                               revert->id.brief()));
  Finding found = finding(Verdict::holds, arrival.commit == &commit ? "reachable" : "rewritten",
                          where_is(commit, arrival));
  cite(found, arrival.commit);
  return found;
}

std::optional<std::string> ref_holding(const git::Commit& commit, git::Repository& repository) {
  for (const git::Ref& ref : repository.refs()) {
    const bool is_kept = !ref.name.starts_with("refs/original/") && !ref.name.starts_with("refs/notes/");
    if (is_kept && repository.is_ancestor(commit.id, ref.target) == true)
      return std::string(git::short_name(ref.name));
  }
  const auto& stash = git::reflog(repository, "refs/stash");
  if (std::ranges::find(stash, commit.id, &git::Move::to) != stash.end()) return "the stash";
  return std::nullopt;
}

// Whether a branch that holds the commit was squashed into a target, with this commit's lines changed again.
Arrival arrival_by_branch(const std::vector<git::Ref>& targets, const git::Commit& commit,
                          std::string_view branch, git::Repository& repository) {
  const auto tip = repository.resolve(branch);
  for (const git::Ref& target : targets) {
    const git::Landing landing = tip ? git::landing_of(repository, *tip, target.target) : git::Landing{};
    if (landing.by != nullptr && std::ranges::find(landing.remaining, &commit) == landing.remaining.end())
      return {landing.by, target};
  }
  return {};
}

Finding check_astray(const CommitClaim& claim, const git::Commit& commit,
                     const std::optional<std::string>& holder, const git::Ref& target, Context& context) {
  const Says says = claim.says;
  const std::string_view name = git::short_name(target.name);
  Finding found;
  if (says == Says::unmerged) {
    found = finding(Verdict::holds, "unmerged", fmt::format("{} is not in {}", commit.id.brief(), name));
  } else if (says == Says::history) {
    found = finding(Verdict::holds, "exists", fmt::format("{} exists", check::describe(&commit)));
  } else if (!holder) {
    const bool is_given_up = says != Says::nothing && was_reset_away(commit, context.repository) &&
                             !may_be_squashed({&commit}, target.target, context);
    found = finding(is_given_up ? Verdict::stale : Verdict::suspect, "dropped",
                    fmt::format("{} is on no branch any more", check::describe(&commit)));
  } else if (says == Says::merged) {
    // The forge may know of a merge that has not been fetched.
    const bool is_pushed = git::remote_holding(context.repository, commit.id) != nullptr;
    const auto tip = context.repository.resolve(*holder);
    const bool is_merged_there =
        claim.target.empty() && tip && git::entry_of(context.repository, commit, *tip) != &commit;
    const bool is_certain =
        !is_pushed && !is_merged_there && !may_be_squashed({&commit}, target.target, context);
    found = finding(is_certain ? Verdict::wrong : Verdict::suspect, "unmerged",
                    fmt::format("{} is on {} but not in {}{}", commit.id.brief(), *holder, name,
                                is_pushed ? ", as of the last fetch" : ""));
  } else {
    found = finding(Verdict::holds, "on-branch",
                    fmt::format("{} is on {}, not in {}", commit.id.brief(), *holder, name));
  }
  found.refutes_event = true;
  found.verify = {"git", "branch", "--all", "--contains", commit.id.brief()};
  cite(found, &commit);
  return found;
}

Finding check_pushed(const CommitClaim& claim, const git::Commit& commit, Context& context) {
  if (!is_of_present(context)) return unknown_in_the_past();
  if (!git::has_remote_branches(context.repository))
    return finding(Verdict::unknown, "no-remote", "this clone has no remote branches to compare with");
  const bool says_pushed = claim.says == Says::pushed;
  const git::Ref* const remote = git::remote_holding(context.repository, commit.id);
  if (auto other = remote != nullptr ? pushed_only_elsewhere(commit.id, claim.remote, claim.target, context)
                                     : std::nullopt)
    return *other;
  Finding found =
      remote != nullptr
          ? finding(says_pushed ? Verdict::holds : Verdict::stale, "pushed",
                    fmt::format("{} is pushed to {}", commit.id.brief(), git::short_name(remote->name)))
          : finding(says_pushed ? Verdict::suspect : Verdict::holds, "unpushed",
                    fmt::format("{} is on no remote branch, as of the last fetch", commit.id.brief()));
  found.verify = {"git", "branch", "--remotes", "--contains", commit.id.brief()};
  cite(found, &commit);
  return found;
}

std::vector<git::Ref> targets_for(const CommitClaim& claim, Context& context) {
  const Says says = claim.says;
  const std::string trunk =
      is_about_merging(says) ? git::default_branch(context.repository).value_or("") : "";
  if (says == Says::unmerged && claim.target.empty()) return merge_targets(trunk, "", context);
  if (is_about_merging(says)) return merge_targets(claim.target, "", context);
  return {{"refs/heads/" + context.repository.branch().value_or("HEAD"), context.now.commit()}};
}

std::optional<Finding> check(const CommitClaim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  const git::Commit* const commit = repository.commit(repository.resolve(claim.hash).value_or(git::Oid{}));
  if (commit == nullptr) return check_absent(claim, then, context);
  const Says says = claim.says;
  if (says == Says::unpushed || (says == Says::pushed && git::has_remote_branches(context.repository) &&
                                 repository.is_ancestor(commit->id, context.now.commit()) == true)) {
    return check_pushed(claim, *commit, context);
  }
  const auto targets = targets_for(claim, context);
  if (targets.empty())
    return finding(Verdict::unknown, "no-such-branch",
                   "the branch that it is to be merged into is not in this clone");
  const size_t gaps = repository.gaps();
  Arrival arrival = arrival_in(targets, *commit, repository);
  if (arrival.commit == nullptr && repository.gaps() != gaps) return unknown_for_gap(context);
  const auto holder = arrival.commit == nullptr ? ref_holding(*commit, repository) : std::nullopt;
  if (holder && is_about_merging(says)) arrival = arrival_by_branch(targets, *commit, *holder, repository);
  if (arrival.commit == nullptr) {
    if (repository.gaps() != gaps) return unknown_for_gap(context);
    return check_astray(claim, *commit, holder, targets.front(), context);
  }
  if (says != Says::unmerged) return check_arrived(claim, *commit, arrival, then, context);
  const bool is_undone = standing_revert(*arrival.commit, arrival.in.target, context) != nullptr;
  Finding found = finding(is_undone ? Verdict::suspect : Verdict::stale, "merged",
                          where_is(*commit, arrival) + (is_undone ? ", but was reverted there" : ""));
  cite(found, git::entry_of(repository, *arrival.commit, arrival.in.target));
  return found;
}

}  // namespace

Kind describe() {
  return {.name = "commit",
          .traits = {.is_git_state = true},
          .start = with_functions<CommitClaim, recognise, check>};
}

}  // namespace carry::check::commit_kind
