#include "carry/evidence/inquiry.hpp"

#include <algorithm>

namespace carry::evidence {
namespace {

void weigh_circumstances(Inquiry& inquiry) {
  const Task& task = inquiry.task;
  const read::Note& note = inquiry.sources.note;
  const read::Block& block = note.blocks[task.block];
  const read::Sentence& sentence = note.sentences[task.sentence];
  const bool is_headed =
      note.is_under(sentence, "pending_section"_cue) || sentence.find("pending_section"_cue, 0, 2) != nullptr;
  Clues& clues = inquiry.clues;
  clues.raise(Feature::always);
  clues.raise(Feature::is_task);
  const std::initializer_list<std::pair<bool, Feature>> traits = {
      {task.is_distant, Feature::is_distant},
      {task.is_order, Feature::is_order},
      {task.states_lack, Feature::states_lack},
      {task.is_done_elsewhere, Feature::is_done_elsewhere},
      {task.is_habit, Feature::is_habit},
      {block.box != read::Box::none, Feature::has_box},
      {block.type == read::Block::Type::heading, Feature::is_heading},
      {!is_headed && block.box == read::Box::none && !task.is_position, Feature::is_passing_remark},
  };
  for (const auto& [applies, feature] : traits) clues.raise_if(applies, feature);
  if (task.action != Action::commit || task.is_habit) return;
  const auto& entries = inquiry.window.entries;
  const auto first = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](const IndexedCommit* entry) { return inquiry.could_finish(*entry); });
  if (first == entries.rend()) return;
  clues.raise(Feature::is_to_commit, 1, {"work has been committed", (*first)->commit});
}

// An author who saved the note after the evidence, and kept the task, had the chance to know better.
void weigh_later_saves(Inquiry& inquiry, const git::Oid& last_save) {
  const Sources& sources = inquiry.sources;
  const auto& lead = inquiry.clues.lead();
  if (!lead || !last_save || last_save == inquiry.then.commit || inquiry.then.dismissed) return;
  const bool was_seen = lead->commit != nullptr
                            ? sources.repository.is_ancestor(lead->commit->id, last_save).value_or(false)
                            : sources.repository.at(last_save).blob(lead->path) !=
                                  sources.files(inquiry.then)->blob(lead->path);
  // But task lists are copied forward unread, so a save does not outweigh plain evidence for a task.
  const bool is_listed =
      inquiry.task.is_order || sources.note.blocks[inquiry.task.block].box == read::Box::open;
  if (!was_seen || (is_listed && inquiry.clues.is_plain())) return;
  inquiry.clues.raise(inquiry.task.is_position ? Feature::position_outlived_evidence
                                               : Feature::outlived_evidence);
}

}  // namespace

void weigh_task(Inquiry& inquiry, const std::vector<Candidate>& candidates, const git::Oid& last_save) {
  weigh_circumstances(inquiry);
  weigh_ids(inquiry);
  if (!inquiry.task.is_finished_position) {
    weigh_commit_words(inquiry, candidates);
    if (inquiry.task.is_hinted && !inquiry.clues.is_plain()) return;
    for (const auto weigh : {weigh_other_notes, weigh_new_words, weigh_snippet}) weigh(inquiry);
  }
  weigh_later_saves(inquiry, last_save);
}

void weigh_lead(Inquiry& inquiry) {
  // However surely its wording marks it as a task, it is flagged only with this much evidence.
  constexpr double least_evidence = 1.0;
  Clues& clues = inquiry.clues;
  const auto& lead = clues.lead();
  if (!lead || clues.own_evidence() <= least_evidence || (inquiry.task.is_hinted && !clues.is_plain()))
    return;
  // New files and names do not outweigh their own commit's word that there is more to do.
  const bool is_wish_met = clues[Feature::wanted_name_appeared] > 0 || clues[Feature::unwanted_name_went] > 0;
  const git::Commit* const commit = clues.trace_lead(inquiry.then, inquiry.sources);
  clues.raise_if(
      is_wish_met || commit == nullptr || !inquiry.leaves_unfinished(inquiry.commits.entry(*commit)),
      Feature::has_change_to_cite);
}

bool Inquiry::leaves_unfinished(const IndexedCommit& entry) const {
  if (task.is_position || task.is_unbegun || task.action == Action::commit) return false;
  if (!task.id || task.id->is_staged) return entry.says_unfinished;
  const auto has = [&](IdMatch wanted) {
    return std::ranges::any_of(entry.ids,
                               [&](const WorkId& id) { return compare_ids(*task.id, id) == wanted; });
  };
  return entry.says_unfinished || (has(IdMatch::part) && !has(IdMatch::same));
}

bool Inquiry::could_finish(const IndexedCommit& entry) const {
  const CommitEffects& did = commits.effects(*entry.commit);
  const bool is_desk_work = task.action == Action::plan || task.action == Action::decide;
  if (did.is_undone || (entry.says_planned && !is_desk_work)) return false;
  if (leaves_unfinished(entry)) return false;
  if (&entry == window.own && !did.changes_code) return false;
  if (is_desk_work || task.action == Action::document) return did.changes_documents || did.changes_code;
  return did.changes_code || (did.changes_documents && entry.says_finished);
}

}  // namespace carry::evidence
