#include "check/proof.hpp"

#include <fmt/format.h>

#include "carry/project/sources.hpp"
#include "carry/read/assertion.hpp"

namespace carry::check {
namespace {

read::Matter matter_of(const Traits& traits) {
  using enum read::Matter;
  if (traits.is_task) return task;
  if (traits.is_value) return value;
  if (traits.is_count) return count;
  if (traits.is_conclusion) return conclusion;
  return traits.is_name || traits.is_finished_work ? name : git_state;
}

read::Assertion assertion_of(const Checked& checked, size_t sentence, Context& context) {
  const Finding& finding = checked.finding;
  const Traits& traits = checked.traits();
  // Finished work that now goes by another name has drifted, and was not undone.
  read::Assertion assertion{
      .sentence = sentence,
      .span = checked.claim.span,
      .matter = matter_of(traits),
      .never_fitted = finding.verdict == Verdict::wrong,
      .may_be_foreign =
          finding.verdict == Verdict::wrong && traits.is_name && !traits.is_path && !traits.is_line,
      .is_refuted_event = finding.refutes_event || (traits.is_finished_work && !finding.now)};
  assertion.found.add(finding.message);
  for (const Evidence& evidence : finding.evidence) assertion.found.add(evidence.path);
  if (traits.is_value) {
    for (const auto& placed : context.sources.manifests.now().all) assertion.found.add(placed.manifest->name);
  }
  return assertion;
}

/// Whether the words so clearly mean something else that there is nothing to suspect. Words that once fitted
/// the repository probably were about it, so it takes more to let them go.
bool asserts_nothing(read::Doubt doubt, Verdict verdict) {
  using enum read::Doubt;
  if (doubt == quoted || doubt == proposed) return true;
  return verdict == Verdict::wrong && (doubt == reported || doubt == elsewhere);
}

}  // namespace

void require_plain_assertion(std::vector<Checked>& claims, Context& context) {
  for (Checked& checked : claims) {
    // A declaration in front matter is as plain as can be.
    if (!is_proven(checked.finding.verdict) || !checked.claim.sentence) continue;
    const auto doubt =
        read::doubt_about(context.note, assertion_of(checked, *checked.claim.sentence, context));
    if (!doubt) continue;
    if (asserts_nothing(*doubt, checked.finding.verdict)) {
      checked.finding = finding(Verdict::unknown, "not-asserted",
                                fmt::format("not judged, since the line may {}", description_of(*doubt)));
      continue;
    }
    demote(checked.finding);
    checked.finding.message += fmt::format(" (but the line may {})", description_of(*doubt));
  }
}

}  // namespace carry::check
