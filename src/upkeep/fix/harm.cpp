#include "upkeep/fix/harm.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace carry::upkeep {
namespace {

std::map<Site, check::Tally> tallies_of(const check::Report& report) {
  std::map<Site, check::Tally> tallies;
  for (size_t note = 0; note < report.notes.size(); ++note) {
    for (const check::Checked& checked : report.notes[note].claims) {
      tallies[site_of(report, {note, &checked})].add(checked.finding.verdict);
    }
  }
  return tallies;
}

}  // namespace

Site site_of(const check::Report& report, PlacedClaim claim) {
  return {claim.note, report.notes[claim.note].note.lines.line_of(claim.checked->claim.span.begin),
          claim.checked->kind};
}

std::string harm_done(const check::Report& before, const check::Report& after,
                      const std::vector<const Bundle*>& bundles) {
  std::map<Site, check::Tally> was = tallies_of(before);
  std::map<Site, check::Tally> now = tallies_of(after);
  std::map<Site, size_t> corrected;
  std::set<std::pair<size_t, size_t>> edited_lines;
  for (const Bundle* bundle : bundles) {
    for (const PlacedClaim claim : bundle->correctable) ++corrected[site_of(before, claim)];
  }
  for (const auto& [site, count] : corrected) {
    edited_lines.emplace(std::get<0>(site), std::get<1>(site));
    if (now[site].flagged() + count > was[site].flagged()) {
      return "the check would still flag the corrected words; commit the note and the change first";
    }
  }
  for (size_t note = 0; note < after.notes.size(); ++note) {
    for (const check::Checked& checked : after.notes[note].claims) {
      const Site site = site_of(after, {note, &checked});
      if (checked.kind == "derived" && check::is_flagged(checked.finding.verdict) &&
          !is_correctable(checked) && now[site].flagged() > was[site].flagged()) {
        return obstacle_text(after.notes[note], checked);
      }
    }
  }
  for (const auto& [site, tally] : was) {
    const auto [note, line, kind] = site;
    if (kind == "pending" && !edited_lines.contains({note, line})) continue;
    const size_t expected = tally.flagged() - corrected[site];
    const size_t lost = expected - std::min(expected, now[site].flagged());
    // A claim about a file may rightly hold once the file has its new name. Work would only look younger.
    if (lost > 0 && (kind == "pending" || now[site].holds < tally.holds + lost)) {
      return fmt::format("it would hide the flagged {} claim at {}:{}", kind, before.notes[note].path, line);
    }
  }
  return {};
}

}  // namespace carry::upkeep
