#include "carry/check/report.hpp"

#include <algorithm>
#include <array>

namespace carry::check {

void Tally::add(Verdict verdict) {
  const std::array counts = {&holds, &stale, &wrong, &suspect, &unknown};
  ++*counts.at(static_cast<size_t>(verdict));
}

void Tally::add(const Checked& checked) {
  add(checked.finding.verdict);
  if (is_unchecked_statement(checked)) ++statements;
}

bool is_unchecked_statement(const Checked& checked) {
  return checked.finding.verdict == Verdict::unknown && checked.traits().is_statement;
}

bool NoteReport::is_verified(Span words) const {
  const auto begin_of = [](const Checked& checked) { return checked.claim.span.begin; };
  const auto first = std::ranges::lower_bound(claims, words.begin, {}, begin_of);
  const auto last = std::ranges::lower_bound(claims, words.end, {}, begin_of);
  return first != last && std::all_of(first, last, [](const Checked& checked) {
           return checked.finding.verdict == Verdict::holds;
         });
}

Tally NoteReport::tally() const {
  Tally sum;
  for (const auto& checked : claims) sum.add(checked);
  return sum;
}

Tally Report::tally() const {
  Tally sum;
  for (const auto& note : notes) {
    for (const auto& checked : note.claims) sum.add(checked);
  }
  return sum;
}

}  // namespace carry::check
