#pragma once

#include "carry/check/kind.hpp"
#include "check/git_facts.hpp"

// A claim's operands: "says" (open, merged or mentioned for a request; owed or reviewed for anything else),
// one of "request", "branch", "hash" and "path", "reviewer", "repository", and the flags "sure" and
// "implied".
namespace carry::check::review_kind {

void recognise_requests(const read::Note& note, size_t index, std::vector<Claim>& claims);
void recognise_reviews(const read::Note& note, size_t index, std::vector<Claim>& claims);

std::optional<Finding> check_request(const Claim& claim, const Then& then, Context& context);
std::optional<Finding> check_review(const Claim& claim, const Then& then, Context& context);

/// Who approved a commit, by its trailers and by the git notes of Gerrit and git-appraise.
std::vector<std::string> approvers_of(const git::Commit& commit, git::Repository& repository);

}  // namespace carry::check::review_kind
