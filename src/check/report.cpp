#include "carry/check/report.hpp"

#include <array>

namespace carry::check {

void Tally::add(Verdict verdict) {
  const std::array counts = {&holds, &stale, &wrong, &suspect, &unknown};
  ++*counts.at(static_cast<size_t>(verdict));
}

Tally NoteReport::tally() const {
  Tally sum;
  for (const auto& checked : claims) sum.add(checked.finding.verdict);
  return sum;
}

Tally Report::tally() const {
  Tally sum;
  for (const auto& note : notes) {
    for (const auto& checked : note.claims) sum.add(checked.finding.verdict);
  }
  return sum;
}

}  // namespace carry::check
