// What the forge's recorded replies make of a claim that git cannot settle.
#include <fmt/format.h>

#include <algorithm>

#include "carry/os/clock.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

// A bare number means a request of `origin` or, in a fork, of `upstream`.
std::vector<Address> homes_of_bare_numbers(git::Repository& repository) {
  std::vector<git::Remote> remotes = git::remotes(repository);
  const auto prefer = [&](auto is_preferred) {
    if (std::ranges::any_of(remotes, is_preferred)) std::erase_if(remotes, std::not_fn(is_preferred));
  };
  prefer([](const git::Remote& remote) { return is_one_of(remote.name, "origin upstream"); });
  prefer([](const git::Remote& remote) { return git::forge_at(remote.address) != git::Forge::unknown; });
  std::vector<Address> homes;
  for (const git::Remote& remote : remotes) {
    if (std::ranges::find(homes, remote.address) == homes.end()) homes.push_back(remote.address);
  }
  return homes;
}

struct Unsettled {
  std::string reason;
  std::string why;
  bool needs_new_look = false;
};

// The one current reply that is about the claim.
tl::expected<const observe::ForgeReply*, Unsettled> reply_about(
    const std::vector<observe::ForgeSubject>& subjects, const observe::ForgeReplies& replies,
    Context& context) {
  const auto unsettled = [](std::string reason, std::string why, bool needs_new_look) {
    return tl::unexpected(Unsettled{std::move(reason), std::move(why), needs_new_look});
  };
  const observe::ForgeReply* found = nullptr;
  for (const observe::ForgeSubject& subject : subjects) {
    const auto entry = replies.find(subject.key());
    if (entry == replies.end()) return unsettled("unobserved", "", true);
    const observe::ForgeReply& reply = entry->second;
    const std::chrono::seconds age(os::now() - reply.time);
    if (age.count() < 0 || age > context.config.forge_max_age)
      return unsettled("expired",
                       reply.marks ? fmt::format("it was last seen as {}, too long ago to count",
                                                 observe::describe(*reply.marks))
                                   : "",
                       true);
    if (!reply.marks && !reply.is_absent) return unsettled("unobserved", reply.cause, true);
    if (found != nullptr && found->marks && reply.marks && found->marks != reply.marks)
      return unsettled("ambiguous", "two remotes have one of that number, so write its link", false);
    if (found == nullptr || reply.marks) found = &reply;
  }
  if (!found->marks) return unsettled("not-on-forge", found->cause, false);
  return found;
}

bool is_about_checks(Mark mark) {
  return mark == Mark::checks_failing || mark == Mark::checks_passing;
}

Finding judged_by(const observe::ForgeReply& reply, const std::set<Mark>& seen, const RequestClaim& claim,
                  const Then& then, Context& context) {
  const bool knows_checks = seen.contains(Mark::checks_running) || std::ranges::any_of(seen, is_about_checks);
  bool is_partly_unknown = false;
  std::set<Mark> untrue;
  for (const auto& [mark, said] : claim.marks) {
    if (is_about_checks(mark) && !knows_checks) {
      is_partly_unknown = true;
    } else if (seen.contains(mark) != said) {
      untrue.insert(mark);
    }
  }
  const std::string state = observe::describe(seen);
  Finding found =
      finding(Verdict::holds, "observed", fmt::format("{} is {} on the forge", claim.name(), state));
  found.by = Basis::observation;
  found.evidence.push_back({.summary = fmt::format("the forge said: {}", state)});
  if (untrue.empty()) {
    if (is_partly_unknown)
      return finding(Verdict::unknown, "no-checks", found.message + ", which shows no checks for it");
    return found;
  }
  // The author may have seen a later state than the reply did. Only a merge is never undone.
  if (!seen.contains(Mark::merged) && time_of(then, context) > reply.time) {
    found = finding(Verdict::unknown, "unobserved",
                    fmt::format("{} was {} on the forge before this line was written", claim.name(), state));
    found.observe = {"carry", "observe", "forge"};
    return found;
  }
  found.verdict = Verdict::stale;
  found.refutes_event = claim.says(Mark::merged);
  // The forge's decision may be another reviewer's than the one who is waited for.
  const bool is_of_one_reviewer = claim.debt && (claim.debt->is_further || !claim.debt->reviewer.empty());
  const bool is_only_review = std::ranges::all_of(
      untrue, [](Mark mark) { return mark == Mark::approved || mark == Mark::changes_requested; });
  if (claim.is_implied || (is_of_one_reviewer && is_only_review)) {
    found.verdict = Verdict::suspect;
    found.by = Basis::evidence;
  }
  return found;
}

}  // namespace

std::vector<observe::ForgeSubject> subjects_of(const RequestClaim& claim, git::Repository& repository) {
  if (!reference_in("#" + claim.number)) return {};
  if (claim.repository) {
    const git::Remote* const remote = git::remote_at(repository, claim.repository);
    if (remote == nullptr) return {};
    return {{remote->address, claim.is_issue, claim.number}};
  }
  std::vector<observe::ForgeSubject> subjects;
  for (Address& home : homes_of_bare_numbers(repository))
    subjects.push_back({std::move(home), claim.is_issue, claim.number});
  return subjects;
}

void settle_by_forge(std::optional<Finding>& found, const RequestClaim& claim, const Then& then,
                     const observe::ForgeReplies& replies, Context& context) {
  const bool is_proof = found && (is_proven(found->verdict) || found->verdict == Verdict::holds);
  if (is_proof || claim.marks.empty() || !is_of_present(context) || (!found && replies.empty())) return;
  const auto subjects = subjects_of(claim, context.repository);
  if (subjects.empty()) return;
  const auto reply = reply_about(subjects, replies, context);
  if (reply) {
    Finding observed = judged_by(**reply, (*reply)->marks.value_or(std::set<Mark>()), claim, then, context);
    // A task is not done or undone by its issue's being open, and git's suspicion outlasts a reply that
    // settles nothing.
    const bool is_settled = is_flagged(observed.verdict) || (observed.verdict == Verdict::holds && found);
    if (is_settled || (found && found->verdict == Verdict::unknown)) found = std::move(observed);
    return;
  }
  if (!found) return;
  const Unsettled& unsettled = reply.error();
  const git::Forge forge = git::forge_at(subjects.front().repository);
  if (unsettled.needs_new_look && forge != git::Forge::bitbucket && forge != git::Forge::azure)
    found->observe = {"carry", "observe", "forge"};
  if (found->verdict != Verdict::unknown || unsettled.why.empty()) return;
  found->reason = unsettled.reason;
  found->message = fmt::format("the state of {} is not known: {}", claim.name(), unsettled.why);
}

}  // namespace carry::check::review_kind
