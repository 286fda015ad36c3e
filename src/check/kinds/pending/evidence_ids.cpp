#include <algorithm>

#include "check/kinds/pending/evidence.hpp"

namespace carry::check::pending_kind {
namespace {

/// The earliest commits that show each stage of an id's work.
struct Sightings {
  const Entry* mentioned = nullptr;
  const Entry* worked_on = nullptr;
  const Entry* finished = nullptr;
  const Entry* passed = nullptr;
  const Entry* own = nullptr;
};

Sightings look_for(const WorkId& wanted, const Inquiry& inquiry) {
  constexpr size_t most_sightings = 40;
  Sightings seen;
  const auto family = inquiry.window.by_family.find(wanted.family);
  if (family == inquiry.window.by_family.end()) return seen;
  const auto keep_first = [](const Entry*& slot, const Entry* entry) {
    slot = slot != nullptr ? slot : entry;
  };
  size_t sightings = 0;
  for (const Entry* entry : family->second) {
    for (const WorkId& id : entry->ids) {
      const IdMatch match = compare_ids(wanted, id);
      if (match == IdMatch::none || inquiry.ledger.deed(*entry->commit).is_undone) continue;
      ++sightings;
      const auto is_part = [&](const WorkId& other) { return compare_ids(wanted, other) == IdMatch::part; };
      const bool finishes = match == IdMatch::same && entry->says_finished && !entry->says_planned &&
                            std::ranges::none_of(entry->ids, is_part);
      if (entry == inquiry.window.own) {
        if (match != IdMatch::passed && inquiry.could_finish(*entry)) seen.own = entry;
      } else if (match == IdMatch::passed) {
        // Later stages are often planned ahead; working on one shows that this one is behind.
        if (inquiry.ledger.deed(*entry->commit).changes_code || entry->says_finished)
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

void note_sighting(Inquiry& inquiry, const Entry* entry, Signal signal, double strength,
                   const std::string& sign) {
  if (entry == nullptr) return;
  inquiry.signals.raise(signal, strength);
  const bool is_own_id = signal != Signal::other_id_worked_on && signal != Signal::id_in_own_commit;
  inquiry.signals.offer({sign, entry->commit},
                        strength * (signal == Signal::id_passed || signal == Signal::group_finished ? 1.5
                                    : is_own_id                                                     ? 3.2
                                                                                                    : 0.7));
}

void weigh_own_id(const WorkId& id, Inquiry& inquiry) {
  const Sightings seen = look_for(id, inquiry);
  // "T7" may be anything's number, unless a commit is headed with it.
  const auto heads_it = [&](const WorkId& other) {
    return other.is_label && compare_ids(id, other) == IdMatch::same;
  };
  const bool is_heading_id = id.token == 0 && id.family.size() == 1 && id.family != "p" &&
                             seen.worked_on != nullptr && std::ranges::any_of(seen.worked_on->ids, heads_it);
  const double strength = (id.is_local && !is_heading_id) || id.family == "v" ? 0.3 : 1;
  const bool is_under_way = inquiry.item.is_under_way && id.is_staged;
  note_sighting(inquiry, seen.finished, Signal::id_finished, strength, "");
  note_sighting(inquiry, seen.worked_on,
                is_under_way   ? Signal::id_under_way_worked_on
                : id.is_staged ? Signal::stage_worked_on
                               : Signal::id_worked_on,
                strength, "");
  note_sighting(inquiry, seen.passed, Signal::id_passed, strength,
                fmt::format("work has moved past {}", id.text));
  note_sighting(inquiry, seen.own, Signal::id_in_own_commit, is_under_way ? 0 : strength, "");
}

// "Status: ready to plan" is outdated by any work on its stage, "in progress" only by its end.
void weigh_position(const WorkId& stage, Inquiry& inquiry) {
  const Item& item = inquiry.item;
  const Sightings seen = look_for(stage, inquiry);
  const Entry* const ended =
      seen.finished != nullptr && !item.is_finished_position ? seen.finished : seen.passed;
  const Entry* const begun = item.action == Action::plan ? seen.mentioned : seen.worked_on;
  const std::string sign = fmt::format("work on {} has moved on", stage.text);
  if (item.is_finished_position) {
    note_sighting(inquiry, ended, Signal::finished_position_passed, 1, sign);
    return;
  }
  note_sighting(inquiry, ended != nullptr || item.is_under_way ? ended : begun, Signal::position_moved, 1,
                sign);
  note_sighting(inquiry, begun, Signal::id_under_way_worked_on, 1, sign);
}

}  // namespace

void weigh_ids(Inquiry& inquiry) {
  const Item& item = inquiry.item;
  if (item.is_position) {
    for (const auto* stage : {&item.id, &item.group_id}) {
      if (*stage && !(*stage)->is_local) weigh_position(**stage, inquiry);
    }
    return;
  }
  if (item.id) weigh_own_id(*item.id, inquiry);
  if (item.group_id) {
    const Sightings seen = look_for(*item.group_id, inquiry);
    const std::string sign = fmt::format("it is part of {}", item.group_id->text);
    note_sighting(inquiry, seen.finished != nullptr ? seen.finished : seen.passed, Signal::group_finished, 1,
                  sign);
  }
  for (const WorkId& id : item.other_ids) {
    if (!id.is_local && !id.is_staged)
      note_sighting(inquiry, look_for(id, inquiry).worked_on, Signal::other_id_worked_on, 1, "");
  }
}

}  // namespace carry::check::pending_kind
