// What git records of a pull request or an issue.
#include <fmt/format.h>

#include <algorithm>

#include "carry/git/refs.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

using Wording = git::MergedRequest::Wording;

// With no remote to compare with, a link is taken for this repository's, and "owner/name#1" for another's.
bool may_be_here(const Address& address, git::Repository& repository) {
  if (!address) return true;
  return git::remotes(repository).empty() ? !address.host.empty()
                                          : git::remote_at(repository, address) != nullptr;
}

bool is_about(const git::MergedRequest& merged, const RequestClaim& claim, git::Repository& repository) {
  const Reference& reference = merged.reference;
  if (reference.number != claim.number) return false;
  if (reference.repository && claim.repository)
    return is_same_repository(reference.repository, claim.repository);
  // GitLab writes the project's own path, which a clone with no remote cannot compare.
  const bool is_beyond_doubt =
      merged.wording == Wording::forge && reference.repository && git::remotes(repository).empty();
  if (!is_beyond_doubt && !may_be_here(reference.repository, repository)) return false;
  if (reference.to == Reference::To::request) return true;
  // Only GitHub and its like number requests and issues in one series.
  const git::Forge forge = git::forge_of(repository);
  return !claim.is_of_gitlab && (forge == git::Forge::github || forge == git::Forge::unknown);
}

// How surely a commit's message shows that this repository's request was merged.
enum class Showing { not_at_all, perhaps, surely };

// A subtree, or a history joined to this one, brings another repository's merges along.
bool joins_another_history(const git::Commit& merge, git::Repository& repository) {
  return merge.parents.size() > 1 &&
         (contains(merge.body, "git-subtree-dir:") || merge.subject.starts_with("Merge commit '") ||
          !repository.merge_base(merge.parents[0], merge.parents[1]));
}

Showing showing_of(const git::Commit& commit, Wording wording, Context& context) {
  git::Repository& repository = context.repository;
  std::vector<git::Oid> tips;
  for (const git::Ref& ref : git::branches(repository)) {
    if (is_lasting(ref, repository)) tips.push_back(ref.target);
  }
  // A request may be merged into any branch, but only the forge's own wording shows that on a topic branch.
  if (tips.empty() || wording == Wording::forge) tips.push_back(context.now.commit());
  Showing best = Showing::not_at_all;
  for (const git::Oid& tip : tips) {
    const git::Commit* const entry =
        repository.is_ancestor(commit.id, tip) == true ? git::entry_of(repository, commit, tip) : nullptr;
    if (entry == &commit) return Showing::surely;
    if (entry == nullptr || joins_another_history(*entry, repository)) continue;
    if (wording == Wording::forge) return Showing::surely;
    best = Showing::perhaps;
  }
  return best;
}

struct RequestMerge {
  const git::Commit* commit = nullptr;
  bool is_sure = false;
};

RequestMerge merge_of_request(const RequestClaim& claim, const Then& then, Context& context) {
  RequestMerge best;
  const auto is_sure_merge = [&](const git::MergeRecord& merge) {
    for (const git::MergedRequest& merged : merge.requests) {
      if (!is_about(merged, claim, context.repository)) continue;
      const Showing showing = showing_of(*merge.commit, merged.wording, context);
      if (showing == Showing::surely || (showing == Showing::perhaps && best.commit == nullptr))
        best = {merge.commit, showing == Showing::surely};
    }
    return best.is_sure;
  };
  find_merge(is_sure_merge, then, context);
  return best;
}

// A request with no number is taken for the one that brought the line itself.
Finding check_own_request(const Then& then, Context& context) {
  const git::Commit* const own = then.committed ? context.repository.commit(then.commit) : nullptr;
  const git::Commit* const entry =
      own != nullptr ? git::entry_of(context.repository, *own, context.now.commit()) : nullptr;
  const auto record = entry != nullptr ? git::merge_record(*entry) : std::nullopt;
  if (!record || record->requests.empty())
    return finding(Verdict::unknown, "no-merge",
                   "the pull request has no number, and no merge brought this line");
  Finding found = finding(Verdict::suspect, "merged",
                          fmt::format("this line came with PR #{}, which was merged in {}",
                                      record->requests.front().reference.number, check::describe(entry)));
  cite(found, entry);
  return found;
}

// A closing keyword acts only once it is pushed, and an issue can be opened again, so this proves nothing.
std::optional<Finding> check_issue(const RequestClaim& claim, const Then& then, Context& context) {
  if (claim.marks.empty() || claim.is_implied) return std::nullopt;
  for (const git::Commit* commit : claim.says(Mark::open) ? context.since(then) : CommitList()) {
    if (!contains(commit->subject, claim.number) && !contains(commit->body, claim.number)) continue;
    const auto closed = git::closed_issues(context.repository, *commit);
    if (std::ranges::find(closed, claim.number) == closed.end()) continue;
    Finding found = finding(Verdict::suspect, "closed",
                            fmt::format("{} looks closed by {}", claim.name(), check::describe(commit)));
    cite(found, commit);
    return found;
  }
  return finding(Verdict::unknown, "not-recorded",
                 fmt::format("only the forge knows the state of {}", claim.name()));
}

Verdict verdict_on_merged(const RequestClaim& claim, const git::Commit& merge, const Then& then,
                          Context& context) {
  constexpr int64_t day = int64_t{24} * 3600;
  // Forks and imported histories reuse numbers, so a merge from long before is likely another request's.
  constexpr int64_t long_before = 30 * day;
  if (claim.says(Mark::merged) || (claim.is_history && claim.marks.empty())) return Verdict::holds;
  const bool is_new = is_news(merge, then, context);
  if (!claim.says_unmerged()) {
    if (is_new && then.commit && !claim.is_history) return Verdict::suspect;
    return claim.marks.empty() ? Verdict::holds : Verdict::unknown;
  }
  const git::Commit* const written = is_new ? nullptr : context.repository.commit(then.commit);
  const int64_t age = written != nullptr ? written->time - merge.time : 0;
  if (claim.is_implied) return is_new || (age < day && !then.dismissed) ? Verdict::suspect : Verdict::unknown;
  if (is_new) return Verdict::stale;
  return age > long_before ? Verdict::unknown : Verdict::wrong;
}

}  // namespace

std::optional<Finding> check_request(const RequestClaim& claim, const Then& then, Context& context) {
  if (claim.number.empty()) return check_own_request(then, context);
  if (!may_be_here(claim.repository, context.repository)) {
    if (claim.marks.empty() || (claim.is_issue && claim.is_implied)) return std::nullopt;
    return finding(Verdict::unknown, "foreign", fmt::format("{} is another repository's", claim.name()));
  }
  if (claim.is_issue) return check_issue(claim, then, context);
  const auto [merge, is_sure] = merge_of_request(claim, then, context);
  if (merge == nullptr) {
    if (claim.marks.empty()) return std::nullopt;
    return finding(
        Verdict::unknown, "no-merge",
        fmt::format("no commit here records a merge of {}; only the forge knows its state", claim.name()));
  }
  Finding found = finding(
      verdict_on_merged(claim, *merge, then, context), "merged",
      fmt::format("{} {} merged in {}", claim.name(), is_sure ? "was" : "looks", check::describe(merge)));
  cite(found, merge);

  const bool is_here = context.repository.is_ancestor(merge->id, context.now.commit()) == true;
  if (const git::Commit* const revert =
          is_here ? standing_revert(*merge, context.now.commit(), context) : nullptr) {
    found.message += fmt::format(", and reverted in {}", revert->id.brief());
    cite(found, revert);
    if (claim.says(Mark::merged) && is_news(*revert, then, context)) {
      found.verdict = Verdict::stale;
      found.reason = "reverted";
      found.refutes_event = true;
    }
  }
  if (!is_sure) demote(found);
  if (!is_sure && found.verdict == Verdict::holds) found.verdict = Verdict::unknown;
  return found;
}

}  // namespace carry::check::review_kind
