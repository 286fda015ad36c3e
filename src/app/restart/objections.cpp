#include <algorithm>
#include <set>

#include "carry/app/restart/save.hpp"
#include "carry/base/path.hpp"

namespace carry::restart {
namespace {

/// Whether the evidence is a change that will still be uncommitted after the save.
bool is_passing_state(const check::Evidence& evidence, const check::Checked& checked,
                      const std::string& note_path, const std::vector<std::string>& with) {
  if (!evidence.uncommitted) return false;
  // What makes "the tree is clean" untrue is mended by committing it.
  if (checked.kind == "worktree") return true;
  const auto holds_it = [&](const std::string& path) {
    return is_within(evidence.path, path) || (!evidence.path.empty() && is_within(path, evidence.path));
  };
  return evidence.path != note_path && std::ranges::none_of(with, holds_it);
}

}  // namespace

std::vector<const check::Checked*> objections(const check::NoteReport& note,
                                              const std::vector<std::string>& with) {
  std::vector<const check::Checked*> standing;
  std::set<std::string_view> proven;
  for (const auto& checked : note.claims) {
    if (!check::is_proven(checked.finding.verdict)) continue;
    standing.push_back(&checked);
    proven.insert(checked.id);
  }
  const auto is_excused = [&](const check::Checked* checked) {
    const auto& evidence = checked->finding.evidence;
    const auto is_passing = [&](const auto& one) { return is_passing_state(one, *checked, note.path, with); };
    // A conclusion with no evidence of its own is as good as the untrue claims that it rests on, and
    // those object for themselves.
    if (evidence.empty()) {
      return std::ranges::any_of(checked->depends_on, [&](const auto& id) { return proven.contains(id); });
    }
    return std::ranges::all_of(evidence, is_passing);
  };
  std::erase_if(standing, is_excused);
  return standing;
}

}  // namespace carry::restart
