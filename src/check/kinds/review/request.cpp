#include <algorithm>

#include "carry/git/history.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

std::string name_of_request(const RequestClaim& claim, Context& context) {
  return fmt::format("{}{}", context.token(claim).text.starts_with('!') ? "MR !" : "PR #", claim.number);
}

const git::Commit* merge_of_request(const RequestClaim& claim, const Then& then, Context& context) {
  const auto merges_it = [&](const git::MergeRecord& merge) { return merge.request == claim.number; };
  return find_merge(merges_it, then, context).value_or(git::MergeRecord{}).commit;
}

// A request with no number is taken for the one that brought the line itself.
std::optional<Finding> check_own_request(const Then& then, Context& context) {
  const git::Commit* const own = then.committed ? context.repository.commit(then.commit) : nullptr;
  const git::Commit* const entry =
      own != nullptr ? git::entry_of(context.repository, *own, context.now.commit()) : nullptr;
  const auto record = entry != nullptr ? git::merge_record(*entry) : std::nullopt;
  if (!record || record->request.empty())
    return finding(Verdict::unknown, "no-merge",
                   "the pull request has no number, and no merge brought this line");
  Finding found = finding(Verdict::suspect, "merged",
                          fmt::format("this line came with PR #{}, which was merged in {}", record->request,
                                      check::describe(entry)));
  cite(found, entry);
  return found;
}

Verdict verdict_on_merged(const RequestClaim& claim, const git::Commit& merge, const Then& then,
                          Context& context) {
  constexpr int64_t day = int64_t{24} * 3600;
  // Forks and imported histories reuse numbers, so a merge from long before is likely another request's.
  constexpr int64_t long_before = 30 * day;
  const Says says = claim.says;
  const bool is_new = is_news(merge, then, context);
  if (says == Says::mentioned) return is_new && then.commit ? Verdict::suspect : Verdict::holds;
  if (says != Says::open) return Verdict::holds;
  const git::Commit* const written = is_new ? nullptr : context.repository.commit(then.commit);
  const int64_t age = written != nullptr ? written->time - merge.time : 0;
  if (claim.is_implied) return is_new || (age < day && !then.dismissed) ? Verdict::suspect : Verdict::holds;
  if (is_new) return Verdict::stale;
  return age > long_before ? Verdict::unknown : Verdict::wrong;
}

}  // namespace

std::optional<Finding> check_request(const RequestClaim& claim, const Then& then, Context& context) {
  if (claim.number.empty()) return check_own_request(then, context);
  const Says says = claim.says;
  const std::string name = name_of_request(claim, context);
  const git::Commit* const merge = merge_of_request(claim, then, context);
  if (merge == nullptr && (says == Says::mentioned || says == Says::history)) return std::nullopt;
  if (!may_be_this_repository(claim.repository, context)) {
    return finding(Verdict::unknown, "foreign", fmt::format("{} is another repository's", name));
  }
  if (merge == nullptr) {
    return finding(Verdict::unknown, "no-merge",
                   fmt::format("no commit here records a merge of {}; only the forge knows its state", name));
  }
  Finding found = finding(verdict_on_merged(claim, *merge, then, context), "merged",
                          fmt::format("{} was merged in {}", name, check::describe(merge)));
  cite(found, merge);
  const bool is_here = context.repository.is_ancestor(merge->id, context.now.commit()) == true;
  if (const git::Commit* const revert =
          is_here ? git::revert_of(context.repository, *merge, context.now.commit()) : nullptr) {
    found.message += fmt::format(", and reverted in {}", revert->id.brief());
    cite(found, revert);
    if (says == Says::merged && is_news(*revert, then, context)) {
      found.verdict = Verdict::stale;
      found.reason = "reverted";
    }
  }
  return found;
}

}  // namespace carry::check::review_kind
