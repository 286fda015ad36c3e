#include "carry/check/kind.hpp"

#include <algorithm>

#include "check/kinds/derived/passes.hpp"

namespace carry::check::derived_kind {
namespace {

class DerivedChecker : public Checker {
 public:
  using Checker::Checker;

  void conclude(std::vector<Checked>& checked) override {
    for (const auto pass : {conclude_repeats, conclude_arithmetic, conclude_decisions, conclude_wording}) {
      if (!context().repository.deadline().passed()) pass(checked, context());
    }
  }
};

}  // namespace

std::string add_claim(std::vector<Checked>& checked, std::string_view kind, Claim claim, Finding finding,
                      std::vector<std::string> depends_on, Context& context) {
  std::string id = new_id(kind, claim, context);
  const git::Oid then =
      is_flagged(finding.verdict) ? context.history.date(claim.span, claim.sentence).commit : git::Oid{};
  checked.push_back({id, kind, claim, std::move(finding), then, std::move(depends_on)});
  return id;
}

void rest_on(Finding& finding, const Finding& premise) {
  constexpr size_t most_evidence = 4;
  for (const Evidence& evidence : premise.evidence) {
    const auto is_same = [&](const Evidence& other) {
      return other.commit == evidence.commit && other.path == evidence.path;
    };
    if (finding.evidence.size() < most_evidence && std::ranges::none_of(finding.evidence, is_same))
      finding.evidence.push_back(evidence);
  }
  if (premise.by == Basis::observation) finding.by = premise.by;
  if (finding.verify.empty()) finding.verify = premise.verify;
}

Kind describe() {
  return {.name = own_name, .traits = {.is_conclusion = true}, .start = with_checker<DerivedChecker>};
}

}  // namespace carry::check::derived_kind
