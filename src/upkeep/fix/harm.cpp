#include "upkeep/fix/harm.hpp"

#include <algorithm>

namespace carry::upkeep {
namespace {

struct SiteTally {
  check::Tally tally;
  bool is_task = false;
};

std::map<Site, SiteTally> tallies_of(const check::Report& report) {
  std::map<Site, SiteTally> tallies;
  for (size_t note = 0; note < report.notes.size(); ++note) {
    for (const check::Checked& checked : report.notes[note].claims) {
      // What a line says beyond its exact claims is in doubt because of those.
      if (checked.traits().is_statement) continue;
      SiteTally& site = tallies[site_of(report, {note, &checked})];
      site.tally.add(checked.finding.verdict);
      site.is_task = checked.traits().is_task;
    }
  }
  return tallies;
}

class HarmFinder {
 public:
  HarmFinder(const check::Report& before, const check::Report& after,
             const std::vector<const Bundle*>& bundles)
      : before_(before), after_(after), was_(tallies_of(before)), now_(tallies_of(after)) {
    for (const Bundle* bundle : bundles) {
      for (const PlacedClaim claim : bundle->correctable)
        corrected_[site_of(before, claim)].push_back(bundle);
    }
  }

  std::map<const Bundle*, std::string> run() {
    for (const auto& [site, bundles] : corrected_) {
      if (now_[site].tally.flagged() + bundles.size() > was_[site].tally.flagged())
        blame(bundles,
              "the check would still flag the corrected words; commit the note and the change first");
    }
    find_stranded_conclusions();
    find_lost_flags();
    return std::move(harms_);
  }

 private:
  void blame(const std::vector<const Bundle*>& bundles, const std::string& harm) {
    for (const Bundle* bundle : bundles) harms_.emplace(bundle, harm);
  }

  // The corrections on the site's line, or else the nearest before or after it.
  void blame_near(const Site& site, const std::string& harm) {
    const auto [note, line, kind] = site;
    auto next = corrected_.lower_bound({note, line, {}});
    if (!is_edited(site) && next != corrected_.begin() &&
        (next == corrected_.end() || std::get<0>(std::prev(next)->first) == note))
      --next;
    for (const Site first = next->first; next != corrected_.end() && is_on_line(next->first, first); ++next)
      blame(next->second, harm);
  }

  static bool is_on_line(const Site& site, const Site& other) {
    return std::get<0>(site) == std::get<0>(other) && std::get<1>(site) == std::get<1>(other);
  }

  bool is_edited(const Site& site) const {
    const auto next = corrected_.lower_bound({std::get<0>(site), std::get<1>(site), {}});
    return next != corrected_.end() && is_on_line(next->first, site);
  }

  void find_stranded_conclusions() {
    std::map<std::string_view, Site> sites;
    std::vector<PlacedClaim> stranded;
    for (size_t note = 0; note < after_.notes.size(); ++note) {
      for (const check::Checked& checked : after_.notes[note].claims) {
        const Site site = sites[checked.id] = site_of(after_, {note, &checked});
        if (checked.traits().is_conclusion && check::is_flagged(checked.finding.verdict) &&
            !is_correctable(checked) && now_[site].tally.flagged() > was_[site].tally.flagged())
          stranded.push_back({note, &checked});
      }
    }
    for (const PlacedClaim claim : stranded) {
      const auto& inputs = claim.checked->depends_on;
      const auto input =
          std::ranges::find_if(inputs, [&](const auto& id) { return corrected_.contains(sites[id]); });
      blame_near(input != inputs.end() ? sites[*input] : site_of(after_, claim),
                 obstacle_text(after_.notes[claim.note], *claim.checked));
    }
  }

  void find_lost_flags() {
    for (const auto& [site, was] : was_) {
      if (was.is_task && !is_edited(site)) continue;
      const check::Tally& now = now_[site].tally;
      const auto own = corrected_.find(site);
      const size_t expected = was.tally.flagged() - (own != corrected_.end() ? own->second.size() : 0);
      const size_t lost = expected - std::min(expected, now.flagged());
      // A claim about a file may rightly hold once the file has its new name. Work would only look younger.
      if (lost == 0 || (!was.is_task && now.holds >= was.tally.holds + lost)) continue;
      const auto [note, line, kind] = site;
      blame_near(site, fmt::format("it would hide the flagged {} claim at {}:{}", kind,
                                   before_.notes[note].path, line));
    }
  }

  const check::Report& before_;
  const check::Report& after_;
  std::map<Site, SiteTally> was_;
  std::map<Site, SiteTally> now_;
  std::map<Site, std::vector<const Bundle*>> corrected_;  // one bundle for each claim
  std::map<const Bundle*, std::string> harms_;
};

}  // namespace

Site site_of(const check::Report& report, PlacedClaim claim) {
  return {claim.note, report.notes[claim.note].note.lines.line_of(claim.checked->claim.span.begin),
          claim.checked->kind};
}

std::map<const Bundle*, std::string> harm_done(const check::Report& before, const check::Report& after,
                                               const std::vector<const Bundle*>& bundles) {
  return HarmFinder(before, after, bundles).run();
}

}  // namespace carry::upkeep
