#include <algorithm>

#include "carry/evidence/inquiry.hpp"

namespace carry::evidence {
namespace {

/// The earliest commits that show each stage of an id's work.
struct Sightings {
  const IndexedCommit* mentioned = nullptr;
  const IndexedCommit* worked_on = nullptr;
  const IndexedCommit* finished = nullptr;
  const IndexedCommit* passed = nullptr;
};

Sightings look_for(const WorkId& wanted, const Inquiry& inquiry) {
  constexpr size_t most_sightings = 40;
  Sightings seen;
  const auto family = inquiry.window.by_family.find(wanted.family);
  if (family == inquiry.window.by_family.end()) return seen;
  const auto keep_first = [](const IndexedCommit*& slot, const IndexedCommit* entry) {
    slot = slot != nullptr ? slot : entry;
  };
  size_t sightings = 0;
  for (const IndexedCommit* entry : family->second) {
    for (const WorkId& id : entry->ids) {
      const IdMatch match = compare_ids(wanted, id);
      if (match == IdMatch::none || inquiry.commits.effects(*entry->commit).is_undone) continue;
      ++sightings;
      const auto is_part = [&](const WorkId& other) { return compare_ids(wanted, other) == IdMatch::part; };
      const bool finishes = match == IdMatch::same && entry->says_finished && !entry->says_planned &&
                            !entry->says_unfinished && std::ranges::none_of(entry->ids, is_part);
      if (entry == inquiry.window.own) continue;
      if (match == IdMatch::passed) {
        // Later stages are often planned ahead; working on one shows that this one is behind.
        if (inquiry.commits.effects(*entry->commit).changes_code || entry->says_finished)
          keep_first(seen.passed, entry);
      } else {
        keep_first(seen.mentioned, entry);
        if (inquiry.could_finish(*entry)) keep_first(seen.worked_on, entry);
        if (finishes) keep_first(seen.finished, entry);
      }
    }
    if (sightings > most_sightings && seen.passed != nullptr) break;
  }
  return seen;
}

void note_sighting(Inquiry& inquiry, const IndexedCommit* entry, Feature feature, double strength,
                   const std::string& sign) {
  if (entry != nullptr) inquiry.clues.raise(feature, strength, {sign, entry->commit});
}

void weigh_own_id(const WorkId& id, Inquiry& inquiry) {
  constexpr double strength_of_reused_id = 0.3;
  const Sightings seen = look_for(id, inquiry);
  // "T7" may be anything's number, unless a commit is headed with it.
  const auto heads_it = [&](const WorkId& other) {
    return other.is_label && compare_ids(id, other) == IdMatch::same;
  };
  const bool is_heading_id = id.token == 0 && id.family.size() == 1 && id.family != "p" &&
                             seen.worked_on != nullptr && std::ranges::any_of(seen.worked_on->ids, heads_it);
  const double strength = (id.is_local && !is_heading_id) || id.family == "v" ? strength_of_reused_id : 1;
  const bool is_under_way = inquiry.task.is_under_way && id.is_staged;
  note_sighting(inquiry, seen.finished, Feature::id_finished, strength, "");
  // The commit that finishes the work is the one to cite.
  if (seen.worked_on != nullptr && !is_under_way)
    note_sighting(inquiry, seen.finished != nullptr ? seen.finished : seen.worked_on,
                  id.is_staged ? Feature::stage_worked_on : Feature::id_worked_on, strength, "");
  note_sighting(inquiry, seen.passed, Feature::id_passed, strength,
                fmt::format("work has moved past {}", id.text));
}

// "Status: ready to plan" is outdated by any work on its stage, "in progress" only by its end.
void weigh_position(const WorkId& stage, Inquiry& inquiry) {
  const Task& task = inquiry.task;
  const Sightings seen = look_for(stage, inquiry);
  const IndexedCommit* const ended =
      seen.finished != nullptr && !task.is_finished_position ? seen.finished : seen.passed;
  const IndexedCommit* const begun = task.action == Action::plan ? seen.mentioned : seen.worked_on;
  const std::string sign = fmt::format("work on {} has moved on", stage.text);
  if (task.is_finished_position) {
    note_sighting(inquiry, ended, Feature::finished_position_passed, 1, sign);
    return;
  }
  note_sighting(inquiry, ended != nullptr || task.is_under_way ? ended : begun, Feature::position_moved, 1,
                sign);
}

}  // namespace

void weigh_ids(Inquiry& inquiry) {
  const Task& task = inquiry.task;
  if (task.is_position) {
    for (const auto* stage : {&task.id, &task.group_id}) {
      if (*stage && !(*stage)->is_local) weigh_position(**stage, inquiry);
    }
    return;
  }
  if (task.id) weigh_own_id(*task.id, inquiry);
}

}  // namespace carry::evidence
