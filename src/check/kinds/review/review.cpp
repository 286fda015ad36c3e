#include <fmt/format.h>

#include "check/kinds/review/review.hpp"

#include "carry/read/git_words.hpp"
#include "check/services.hpp"

namespace carry::check::review_kind {
namespace {

// Read once for all notes, and only if one of them names a request.
using RecordedReplies = std::optional<observe::ForgeReplies>;

class ReviewChecker : public Checker {
 public:
  ReviewChecker(Context& context, RecordedReplies& replies) : Checker(context), replies_(&replies) {}

  void add_claims(std::string_view kind, std::vector<Checked>& checked) override {
    const auto add = [&](const auto& claim) {
      auto result = check_claim(kind, claim, context(), [&](const Then& then) { return check(claim, then); });
      if (result) checked.push_back(std::move(*result));
    };
    for (size_t i = 0; i < context().note.sentences.size() && !context().repository.deadline().passed();
         ++i) {
      const SentenceClaims claims = claims_in(context().note, i);
      for (const RequestClaim& request : claims.requests) add(request);
      if (claims.approval) add(*claims.approval);
    }
  }

 private:
  std::optional<Finding> check(const ApprovalClaim& claim, const Then& then) {
    return check_approval(claim, then, context());
  }

  std::optional<Finding> check(const RequestClaim& claim, const Then& then) {
    auto found = check_request(claim, then, context());
    if (!*replies_) *replies_ = observe::read_forge_replies(context().run.record.get(context().repository));
    settle_by_forge(found, claim, then, **replies_, context());
    return found;
  }

  RecordedReplies* replies_;
};

}  // namespace

std::string RequestClaim::name() const {
  return fmt::format("{}{}", is_issue ? "issue #" : is_of_gitlab ? "MR !" : "PR #", number);
}

SentenceClaims claims_in(const read::Note& note, size_t sentence) {
  if (!is_in_force(note.sentences[sentence]) || read::is_fenced_command(note, note.sentences[sentence]))
    return {};
  SentenceClaims claims{recognise_requests(note, sentence)};
  if (claims.requests.empty()) claims.approval = recognise_approval(note, sentence);
  return claims;
}

Kind describe() {
  return {.name = "review",
          .traits = {.is_git_state = true},
          .start = with_checker<ReviewChecker, RecordedReplies>};
}

}  // namespace carry::check::review_kind
