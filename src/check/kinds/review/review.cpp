#include "check/kinds/review/review.hpp"

#include "carry/read/git_words.hpp"

namespace carry::check::review_kind {
namespace {

class ReviewChecker : public Checker {
 public:
  using Checker::Checker;

  void add_claims(std::string_view kind, std::vector<Checked>& checked) override {
    const read::Note& note = context().note;
    const auto add = [&](const auto& claim, auto check) {
      auto result = check_claim(kind, claim, context(),
                                [&](const Then& then) { return check(claim, then, context()); });
      if (result) checked.push_back(std::move(*result));
    };
    for (size_t i = 0; i < note.sentences.size() && !context().repository.deadline().passed(); ++i) {
      if (!is_in_force(note.sentences[i]) || read::is_fenced_command(note, note.sentences[i])) continue;
      const auto requests = recognise_requests(note, i);
      for (const RequestClaim& request : requests) add(request, check_request);
      if (const auto approval = requests.empty() ? recognise_approval(note, i) : std::nullopt)
        add(*approval, check_approval);
    }
  }
};

}  // namespace

Kind describe() {
  return {.name = "review", .start = with_checker<ReviewChecker>};
}

}  // namespace carry::check::review_kind
