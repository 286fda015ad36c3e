#include "report/gravity.hpp"

#include <algorithm>
#include <tuple>

namespace carry::report {

std::vector<PlacedClaim> gravest_first(const check::Report& report, bool unknown_too) {
  std::vector<PlacedClaim> claims;
  for (const check::NoteReport& note : report.notes) {
    for (const check::Checked& checked : note.claims) {
      const check::Verdict verdict = checked.finding.verdict;
      if (check::is_flagged(verdict) || (unknown_too && verdict == check::Verdict::unknown))
        claims.push_back({&note, &checked});
    }
  }
  std::ranges::stable_sort(claims, std::ranges::greater{}, [](const PlacedClaim& claim) {
    const check::Finding& finding = claim.checked->finding;
    return std::tuple(check::is_proven(finding.verdict), check::is_flagged(finding.verdict),
                      claim.checked->traits().is_conclusion, finding.by == check::Basis::answer);
  });
  return claims;
}

}  // namespace carry::report
