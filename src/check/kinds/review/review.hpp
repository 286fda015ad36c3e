#pragma once

#include <map>

#include "carry/check/kind.hpp"
#include "carry/observe/forge.hpp"
#include "check/git_facts.hpp"

namespace carry::check::review_kind {

using observe::Mark;

/// A review that someone has yet to give.
struct Debt {
  std::string reviewer;     ///< In lower case; may be empty.
  bool is_further = false;  ///< "A second review" or "my review", which another approval does not settle.
};

/// About a pull or merge request, or an issue.
struct RequestClaim : Claim {
  std::string number;  ///< Empty for "the PR".
  Address repository;  ///< If the note gives one.
  bool is_issue = false;
  bool is_of_gitlab = false;   ///< Written as "!41" or "MR 41".
  std::map<Mark, bool> marks;  ///< What it is said to be, and not to be. Empty if it is only named.
  bool is_implied = false;     ///< The words only suggest that state, or may mean something else.
  bool is_history = false;     ///< It is cited for something that is over.
  std::optional<Debt> debt;

  bool says(Mark mark, bool value = true) const { return marks.contains(mark) && marks.at(mark) == value; }
  bool says_unmerged() const { return says(Mark::open) || says(Mark::merged, false); }
  /// "PR #41", "MR !41" or "issue #41".
  std::string name() const;
};

/// That a review is owed or was given. At most one of `branch`, `hash` and `path` says of what.
struct ApprovalClaim : Claim {
  std::optional<Debt> debt;  ///< Nothing if the review is said to be given.
  std::string reviewer;      ///< In lower case; may be empty.
  std::string branch;
  std::string hash;
  std::string path;
  bool is_sure = false;   ///< The words leave no doubt that a review of work is meant.
  bool is_event = false;  ///< "Ann reviewed `x`", which stays true when `x` goes on.
};

/// A sentence speaks of requests or, if it names none, perhaps of a review.
struct SentenceClaims {
  std::vector<RequestClaim> requests;
  std::optional<ApprovalClaim> approval;
};
SentenceClaims claims_in(const read::Note& note, size_t sentence);

std::vector<RequestClaim> recognise_requests(const read::Note& note, size_t index);
std::optional<ApprovalClaim> recognise_approval(const read::Note& note, size_t index);
/// The review that the sentence says is still to be given, of whatever.
std::optional<Debt> debt_in(const read::Note& note, const read::Sentence& sentence);

/// By what git records.
std::optional<Finding> check_request(const RequestClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_approval(const ApprovalClaim& claim, const Then& then, Context& context);

/// Where the forge would be asked about the claim: at each of this repository's remotes that it may mean.
std::vector<observe::ForgeSubject> subjects_of(const RequestClaim& claim, git::Repository& repository);
/// Settles what git left open by the forge's recorded replies, or says how that could be done.
void settle_by_forge(std::optional<Finding>& found, const RequestClaim& claim, const Then& then,
                     const observe::ForgeReplies& replies, Context& context);

inline constexpr std::string_view approved = "approved";
inline constexpr std::string_view changes_requested = "changes requested";

struct Review {
  std::string reviewer;
  std::string_view answer;  ///< `approved` or `changes_requested`.
};
/// The reviews of a commit, by its trailers and by the git notes of Gerrit and git-appraise.
std::vector<Review> reviews_of(const git::Commit& commit, git::Repository& repository);
/// What a review file answers; empty if it does not say.
std::string_view answer_in(const std::string& path, std::string_view content);

}  // namespace carry::check::review_kind
