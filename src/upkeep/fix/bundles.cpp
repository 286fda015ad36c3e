#include "upkeep/fix/bundles.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace carry::upkeep {
namespace {

class Partition {
 public:
  explicit Partition(size_t size) : leaders_(size) { std::iota(leaders_.begin(), leaders_.end(), 0); }

  size_t leader(size_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }
  void unite(size_t left, size_t right) {
    left = leader(left);
    right = leader(right);
    leaders_[std::max(left, right)] = std::min(left, right);
  }

 private:
  std::vector<size_t> leaders_;
};

}  // namespace

std::string obstacle_text(const check::NoteReport& note, const check::Checked& checked) {
  const size_t line = note.note.lines.line_of(checked.claim.span.begin);
  return checked.depends_on.empty() && !checked.traits().is_conclusion
             ? fmt::format("it goes with a claim at {}:{} that has no proven correction", note.path, line)
             : fmt::format("a conclusion at {}:{} rests on it, and only its author can revise that",
                           note.path, line);
}

bool is_correctable(const check::Checked& checked) {
  return check::is_proven(checked.finding.verdict) && checked.finding.by == check::Basis::proof &&
         checked.finding.correction.has_value();
}

std::vector<Bundle> bundles_of(const check::Report& report) {
  std::vector<PlacedClaim> flagged;
  std::map<std::string_view, size_t> by_id;
  for (size_t note = 0; note < report.notes.size(); ++note) {
    for (const check::Checked& checked : report.notes[note].claims) {
      if (!check::is_flagged(checked.finding.verdict)) continue;
      by_id[checked.id] = flagged.size();
      flagged.push_back({note, &checked});
    }
  }
  Partition partition(flagged.size());
  for (size_t i = 0; i < flagged.size(); ++i) {
    for (const std::string& id : flagged[i].checked->depends_on) {
      if (const auto input = by_id.find(id); input != by_id.end()) partition.unite(i, input->second);
    }
  }
  // Under its file's new name, a cited line could no longer be followed.
  std::map<std::pair<size_t, std::optional<size_t>>, size_t> renamed_in;
  for (size_t i = 0; i < flagged.size(); ++i) {
    const check::Checked& checked = *flagged[i].checked;
    const std::pair sentence(flagged[i].note, checked.claim.sentence);
    if (checked.traits().is_path && is_correctable(checked)) renamed_in.emplace(sentence, i);
  }
  for (size_t i = 0; i < flagged.size(); ++i) {
    const auto path = renamed_in.find({flagged[i].note, flagged[i].checked->claim.sentence});
    if (flagged[i].checked->traits().is_line && path != renamed_in.end()) partition.unite(i, path->second);
  }
  std::vector<Bundle> bundles(flagged.size());
  for (size_t i = 0; i < flagged.size(); ++i) {
    Bundle& bundle = bundles[partition.leader(i)];
    if (is_correctable(*flagged[i].checked)) {
      bundle.correctable.push_back(flagged[i]);
    } else if (bundle.obstacle.empty()) {
      bundle.obstacle = obstacle_text(report.notes[flagged[i].note], *flagged[i].checked);
    }
  }
  std::erase_if(bundles, [](const Bundle& bundle) { return bundle.correctable.empty(); });
  return bundles;
}

}  // namespace carry::upkeep
