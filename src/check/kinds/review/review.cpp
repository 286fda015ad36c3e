#include "check/kinds/review/review.hpp"

#include "carry/read/git_words.hpp"

namespace carry::check::review_kind {
namespace {

void recognise(const read::Note& note, size_t index, std::vector<Claim>& claims) {
  if (read::is_fenced_command(note, note.sentences[index])) return;
  const size_t before = claims.size();
  recognise_requests(note, index, claims);
  if (claims.size() == before) recognise_reviews(note, index, claims);
}

std::optional<Finding> check(const Claim& claim, const Then& then, Context& context) {
  const std::string_view says = claim.operand("says");
  return says == "owed" || says == "reviewed" ? check_review(claim, then, context)
                                              : check_request(claim, then, context);
}

}  // namespace

Kind describe() {
  return {.name = "review", .recognise = recognise, .check = check};
}

}  // namespace carry::check::review_kind
