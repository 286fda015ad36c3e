#pragma once

#include "carry/check/kind.hpp"
#include "check/git_facts.hpp"

namespace carry::check::review_kind {

enum class Says {
  history,    ///< The request is cited for something that is over.
  mentioned,  ///< It is named, with no state.
  open,
  merged,
};

/// About a pull or merge request.
struct RequestClaim : Claim {
  std::string number;      ///< Empty for "the PR".
  std::string repository;  ///< An address or "owner/name", if the note gives one.
  Says says = Says::mentioned;
  bool is_implied = false;  ///< The words only suggest that it is open.
};

/// That a review is owed or was given. At most one of `branch`, `hash` and `path` says of what.
struct ApprovalClaim : Claim {
  bool is_owed = false;
  std::string branch;
  std::string hash;
  std::string path;
  std::string reviewer;  ///< In lower case; may be empty.
  bool is_sure = false;  ///< The words leave no doubt that a review of work is meant.
};

std::vector<RequestClaim> recognise_requests(const read::Note& note, size_t index);
std::optional<ApprovalClaim> recognise_approval(const read::Note& note, size_t index);

std::optional<Finding> check_request(const RequestClaim& claim, const Then& then, Context& context);
std::optional<Finding> check_approval(const ApprovalClaim& claim, const Then& then, Context& context);

/// Who approved a commit, by its trailers and by the git notes of Gerrit and git-appraise.
std::vector<std::string> approvers_of(const git::Commit& commit, git::Repository& repository);

}  // namespace carry::check::review_kind
