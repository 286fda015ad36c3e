#include <fmt/format.h>

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "check/kinds/review/review.hpp"

namespace carry::check::review_kind {
namespace {

// Stands for the subject where the note names none.
constexpr std::string_view anything = "the work";

// What a review is of.
struct Subject {
  std::string name;
  CommitList commits;  // those that a review of it could be recorded on, newest first
  const git::Commit* merge = nullptr;
  bool is_found = false;
};

Subject branch_subject(std::string_view branch, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  Subject subject{.name = std::string(branch)};
  const git::Commit* const merge = merge_of_branch(branch, then, context);
  const auto refs = git::branches_named(repository, branch);
  const auto targets = merge_targets("", branch, context);
  if (!refs.empty() && !targets.empty()) {
    subject.commits = repository.commits_between(targets.front().target, refs.front().target);
    const git::Landing landing = git::landing_of(repository, refs.front().target, targets.front().target);
    if (landing.remaining.empty() && landing.by != landing.up_to) subject.merge = landing.by;
  } else if (refs.empty() && merge != nullptr) {
    subject.merge = merge;
  }
  if (subject.merge != nullptr && subject.commits.empty() && !subject.merge->parents.empty()) {
    subject.commits = repository.commits_between(subject.merge->parents.front(), subject.merge->id);
  }
  subject.is_found = !refs.empty() || merge != nullptr;
  return subject;
}

Subject subject_of(const ApprovalClaim& claim, const Then& then, Context& context) {
  git::Repository& repository = context.repository;
  if (!claim.branch.empty()) return branch_subject(claim.branch, then, context);
  if (const std::string_view hash = claim.hash; !hash.empty()) {
    const git::Commit* const commit = repository.commit(repository.resolve(hash).value_or(git::Oid{}));
    return {std::string(hash), commit != nullptr ? CommitList{commit} : CommitList{}, nullptr,
            commit != nullptr};
  }
  if (claim.path.empty())
    return {.name = std::string(anything), .commits = context.since(then), .is_found = true};
  const Located located = locate(claim.path, context.now, context);
  Subject subject{.name = std::string(located ? located.path : claim.path),
                  .is_found = static_cast<bool>(located)};
  if (!located) return subject;
  const CommitList touching =
      git::commits_touching(repository, then.commit, context.now.commit(), located.path);
  for (const git::Commit* commit : context.since(then)) {
    if (contains(commit->subject, located.path) || std::ranges::find(touching, commit) != touching.end())
      subject.commits.push_back(commit);
  }
  if (const auto last = git::FileHistory(repository, then.commit, located.path).version(0))
    subject.commits.push_back(repository.commit(last->commit));
  return subject;
}

struct Approval {
  const git::Commit* commit = nullptr;
  std::string by;
  std::string_view answer;
};

// The newest one, by the reviewer if the note names one.
Approval approval_of(const Subject& subject, std::string_view reviewer, Context& context) {
  for (const git::Commit* commit : subject.commits) {
    for (const auto& [by, answer] : reviews_of(*commit, context.repository)) {
      if (reviewer.empty() || contains_word(folded(by), reviewer))
        return {commit, std::string(trim(by.substr(0, by.find(" <")))), answer};
    }
  }
  return {};
}

// A file that matches `reviews`, is new or changed since then, and names the subject and the reviewer.
std::optional<Finding> review_file(const ApprovalClaim& claim, const Subject& subject, const Then& then,
                                   Context& context) {
  git::Snapshot* const before = context.files(then);
  if (before == nullptr || context.config.reviews.empty()) return std::nullopt;
  const std::string_view reviewer = claim.reviewer;
  for (const git::Change& change : context.repository.changes(*before, context.now)) {
    const auto matches = [&](const std::string& glob) { return Glob(glob).matches(change.path); };
    const std::string* const content =
        std::ranges::any_of(context.config.reviews, matches) ? context.now.read(change.path) : nullptr;
    if (content == nullptr || change.path == context.note_path) continue;
    const std::string text = folded(change.path + "\n" + *content);
    const bool names_subject = subject.name == anything || contains_word(text, folded(subject.name)) ||
                               contains_word(folded(change.path), folded(file_stem(subject.name)));
    if (!names_subject || (!reviewer.empty() && !contains_word(text, reviewer))) continue;
    const std::string_view answer = answer_in(change.path, *content);
    // A file with no answer in it may be the request for the review.
    const bool is_plain = !answer.empty() && change.type == git::Change::Type::added &&
                          subject.name != anything && contains_word(text, folded(subject.name)) &&
                          contains(folded(change.path), reviewer);
    Finding found = finding(is_plain ? Verdict::stale : Verdict::suspect, "reviewed",
                            fmt::format("the review has arrived in {}", change.path));
    if (!answer.empty()) found.message += fmt::format(": {}", answer);
    const CommitList touching =
        git::commits_touching(context.repository, then.commit, context.now.commit(), change.path);
    cite(found, touching.empty() ? nullptr : touching.front(), change.path);
    return found;
  }
  return std::nullopt;
}

std::optional<Finding> no_evidence(const ApprovalClaim& claim, const Subject& subject) {
  // That a file was "reviewed" mostly means that it was read.
  const bool is_about_git =
      claim.is_sure || (subject.is_found && subject.name != anything && (claim.debt || claim.path.empty()));
  if (!is_about_git) return std::nullopt;
  return finding(Verdict::unknown, "no-review", "no review trailer, git note or review file shows it");
}

size_t work_after(const Approval& approval, const Subject& subject, Context& context) {
  return work_among({subject.commits.begin(), std::ranges::find(subject.commits, approval.commit)}, context)
      .size();
}

std::optional<Finding> check_owed(const ApprovalClaim& claim, const Subject& subject, const Then& then,
                                  Context& context) {
  const Approval approval = approval_of(subject, claim.reviewer, context);
  const git::Commit* const written = context.repository.commit(then.commit);
  const bool is_new =
      approval.commit != nullptr && (written == nullptr || approval.commit->time >= written->time);
  // An approval from before the line may be a first round, or another reviewer's.
  const bool may_be_second_round = !is_new && (then.dismissed || !claim.path.empty());
  if (approval.commit != nullptr && !may_be_second_round &&
      (is_new || work_after(approval, subject, context) == 0)) {
    const bool is_plain =
        subject.name != anything && (is_new || !claim.reviewer.empty() || approval.commit->body.empty());
    Finding found = finding(is_plain ? Verdict::stale : Verdict::suspect, "reviewed",
                            fmt::format("{} reviewed {} in {}: {}", approval.by, subject.name,
                                        check::describe(approval.commit), approval.answer));
    cite(found, approval.commit);
    return found;
  }
  if (auto found = review_file(claim, subject, then, context)) return found;
  if (subject.merge != nullptr && is_news(*subject.merge, then, context)) {
    Finding found = finding(Verdict::suspect, "merged",
                            fmt::format("{} was merged in {}", subject.name, check::describe(subject.merge)));
    cite(found, subject.merge);
    return found;
  }
  return no_evidence(claim, subject);
}

std::optional<Finding> check_reviewed(const ApprovalClaim& claim, const Subject& subject, Context& context) {
  const Approval approval = approval_of(subject, claim.reviewer, context);
  if (approval.commit == nullptr) return no_evidence(claim, subject);
  if (approval.answer == changes_requested) {
    Finding found = finding(Verdict::suspect, "changes-requested",
                            fmt::format("{} asked for changes to {} in {}", approval.by, subject.name,
                                        check::describe(approval.commit)));
    cite(found, approval.commit);
    return found;
  }
  const size_t later = work_after(approval, subject, context);
  Finding found =
      finding(Verdict::holds, "reviewed",
              fmt::format("{} reviewed {} at {}", approval.by, subject.name, approval.commit->id.brief()));
  if (later > 0) {
    found = finding(claim.is_event ? Verdict::suspect : Verdict::stale, "outgrown",
                    fmt::format("{}, and {} followed", found.message, counted(later, "commit")));
    found.verify = {"git", "log", "--oneline",
                    fmt::format("{}..{}", approval.commit->id.brief(), subject.commits.front()->id.brief())};
    cite(found, subject.commits.front());
  }
  cite(found, approval.commit);
  return found;
}

}  // namespace

std::optional<Finding> check_approval(const ApprovalClaim& claim, const Then& then, Context& context) {
  const Subject subject = subject_of(claim, then, context);
  if (!claim.debt) return check_reviewed(claim, subject, context);
  auto found = check_owed(claim, subject, then, context);
  if (found && claim.debt->is_further) demote(*found);
  return found;
}

}  // namespace carry::check::review_kind
