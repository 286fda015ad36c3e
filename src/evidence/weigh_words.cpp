#include <algorithm>
#include <cmath>

#include "carry/base/path.hpp"
#include "carry/evidence/inquiry.hpp"
#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

constexpr size_t most_candidates = 12;
constexpr size_t most_commits_compared = 8;

/// The values between which a measure rises from meaning nothing to leaving no doubt.
struct Scale {
  double low;
  double high;
  double operator()(double value) const { return ramp(value, low, high); }
};
constexpr Scale plenty{0.5, 2.5};  // of the weight of shared words: from one word's to several
constexpr Scale restating{0.45, 0.57};
constexpr Scale naming_well{0.3, 0.65};
constexpr Scale naming_plainly{0.5, 1};
constexpr Scale reporting{0.4, 0.75};

Terms all_terms(const Task& task) {
  Terms terms = task.head;
  terms.insert(terms.end(), task.detail.begin(), task.detail.end());
  return terms;
}

// Among few new names, a match is less likely to be chance.
double among_few(size_t names) {
  constexpr size_t names_per_feature = 4;
  constexpr double free_doublings = 1.3;
  const size_t features = names / names_per_feature;
  return 1 / std::max(1.0, std::log2(static_cast<double>(features + 1)) - free_doublings);
}

/// The few things that share most with the item, in the order of the index among equals.
template <typename T>
std::vector<const T*> candidates(const Inquiry& inquiry,
                                 const std::unordered_map<Term, std::vector<const T*>>& index) {
  const Terms head = sorted_set(inquiry.task.head);
  std::unordered_map<const T*, size_t> places;
  std::vector<std::pair<double, const T*>> ranked;
  for (const Term term : sorted_set(all_terms(inquiry.task))) {
    const auto found = index.find(term);
    if (found == index.end()) continue;
    const double worth = inquiry.commits.rarity(term) * (set_has(head, term) ? 2 : 1);
    for (const T* thing : found->second) {
      const auto [place, is_new] = places.try_emplace(thing, ranked.size());
      if (is_new) ranked.emplace_back(0, thing);
      ranked[place->second].first -= worth;
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, const T*>::first);
  std::vector<const T*> best;
  for (size_t i = 0; i < std::min(ranked.size(), most_candidates); ++i) best.push_back(ranked[i].second);
  return best;
}

// "Export invoices as PDF" and "Export invoices as CSV" differ in the one word that matters.
bool swaps_a_word(const Terms& head, const Terms& subject, CommitIndex& commits) {
  const auto is_own = [&](const Terms& terms, size_t i, const Terms& other) {
    return std::ranges::find(other, terms[i]) == other.end() && !commits.vocabulary().is_common(terms[i]);
  };
  const auto beside = [](const Terms& terms, size_t i) {
    return i < terms.size() ? std::optional(terms[i]) : std::nullopt;
  };
  for (size_t i = 0; i < head.size(); ++i) {
    for (size_t j = 0; j < subject.size() && is_own(head, i, subject); ++j) {
      const bool same_place =
          beside(head, i - 1) == beside(subject, j - 1) && beside(head, i + 1) == beside(subject, j + 1);
      // A different first word is mostly a different verb for the same act.
      if (same_place && (i > 0 || head.size() <= 3) && is_own(subject, j, head)) return true;
    }
  }
  return false;
}

// A commit for "T-104" says nothing of "T-105", however alike their words.
bool is_about_another(const Inquiry& inquiry, const IndexedCommit& entry) {
  const auto& own = inquiry.task.id;
  if (!own || own->is_local || own->is_staged || own->family == "#") return false;
  const auto is_of_family = [&](const WorkId& id) { return id.family == own->family; };
  const auto is_it = [&](const WorkId& id) { return compare_ids(*own, id) != IdMatch::none; };
  return std::ranges::any_of(entry.ids, is_of_family) && std::ranges::none_of(entry.ids, is_it);
}

Clues match_commit(const Inquiry& inquiry, const IndexedCommit& entry) {
  CommitIndex& commits = inquiry.commits;
  const CommitEffects& did = commits.effects(*entry.commit);
  const Terms head = sorted_set(inquiry.task.head);
  const Terms all = sorted_set(all_terms(inquiry.task));
  const double head_share = overlap(head, {&entry.subject_set}, commits).share();
  // A long message or a wide change holds many words by chance.
  constexpr double words_that_halve = 200;
  const double focus =
      1 / (1 + static_cast<double>(entry.body_set.size() + did.file_set.size()) / words_that_halve);
  Clues clues;
  clues.raise(Feature::subject_covers_head, head_share);
  clues.raise(Feature::subject_is_covered, overlap(entry.subject_set, {&all}, commits).share());
  for (const Terms& part : entry.part_sets)
    clues.raise(Feature::subject_is_covered, overlap(part, {&all}, commits).share());
  clues.raise(Feature::commit_covers_head,
              focus * overlap(head, {&entry.subject_set, &entry.body_set, &did.file_set}, commits).share());
  const double both_ways = std::min(head_share, clues[Feature::subject_is_covered]);
  if (!swaps_a_word(inquiry.task.head, entry.subject, commits))
    clues.raise(Feature::subject_restates_item, restating(both_ways));
  const double closeness = std::max(head_share, clues[Feature::commit_covers_head]);
  if (&entry == inquiry.window.own) clues.raise(Feature::commit_is_own, closeness);
  if (!did.changes_code) clues.raise(Feature::commit_is_documents, closeness);
  return clues;
}

// How well a file's or a definition's name says what the item is.
double naming(const Terms& name_set, const Terms& head, CommitIndex& commits) {
  if (std::ranges::none_of(name_set, [&](Term term) { return set_has(head, term); })) return 0;
  const double both_ways =
      std::sqrt(overlap(name_set, {&head}, commits).share() * overlap(head, {&name_set}, commits).share());
  return naming_well(both_ways);
}

bool suits(const Task& task, std::string_view path) {
  if (is_paperwork(path))
    return task.action == Action::document || task.action == Action::plan || task.action == Action::decide;
  return task.action != Action::document &&
         (task.action != Action::test || is_test_file(path) || !is_source(path));
}

}  // namespace

Overlap overlap(const Terms& wanted_set, std::initializer_list<const Terms*> sets, CommitIndex& commits) {
  Overlap found;
  for (const Term term : wanted_set) {
    const double rarity = commits.rarity(term);
    found.total += rarity;
    if (std::ranges::none_of(sets, [&](const Terms* set) { return set_has(*set, term); })) continue;
    found.shared += rarity;
    ++found.count;
  }
  return found;
}

void weigh_commit_words(Inquiry& inquiry, const std::vector<Candidate>& found) {
  Clues best;
  size_t compared = 0;
  const IndexedCommit* best_entry = nullptr;
  for (const Candidate& candidate : found) {
    if (candidate.commit == nullptr ||
        candidate.share_in(Field::subject) + candidate.share_in(Field::body) == 0)
      continue;
    if (compared++ == most_commits_compared) break;
    const IndexedCommit* const entry = &inquiry.commits.entry(*candidate.commit);
    if (!inquiry.could_finish(*entry) || is_about_another(inquiry, *entry)) continue;
    const Clues match = match_commit(inquiry, *entry);
    if (match.first_guess() <= best.first_guess()) continue;
    best = match;
    best_entry = entry;
  }
  if (best_entry == nullptr) return;
  inquiry.clues.raise_all(best);
  inquiry.match = {best_entry->commit, {}, best[Feature::subject_covers_head]};
  std::ranges::set_intersection(sorted_set(all_terms(inquiry.task)), best_entry->subject_set,
                                std::back_inserter(inquiry.match.shared_set));
  inquiry.clues.offer({"", best_entry->commit}, best.first_guess());
}

void weigh_new_words(Inquiry& inquiry) {
  CommitIndex& commits = inquiry.commits;
  const Terms head = sorted_set(inquiry.task.head);
  const double few = among_few(inquiry.tree.new_names);
  const auto offer = [&](Feature feature, double strength, const Lead& lead) {
    inquiry.clues.raise(feature, strength, lead);
    if (feature != Feature::file_name_shares_words)
      inquiry.clues.raise(Feature::name_among_few, naming_plainly(strength) * few, lead);
  };
  for (const FileChange* file : candidates(inquiry, inquiry.tree.by_name)) {
    if (!suits(inquiry.task, file->path) || is_placeholder_file(file->path, inquiry.sources.now)) continue;
    const Lead lead{fmt::format("{} is new", file->path), nullptr, file->path};
    offer(Feature::file_named_for_item,
          naming(sorted_set(commits.vocabulary().terms_of(file_stem(file->path))), head, commits), lead);
    offer(Feature::file_name_shares_words,
          plenty(overlap(sorted_set(all_terms(inquiry.task)), {&file->name_set}, commits).shared), lead);
  }
  for (const FileChange* file : candidates(inquiry, inquiry.tree.by_declared)) {
    if (!suits(inquiry.task, file->path)) continue;
    for (const auto& [name, name_set] : file->declared) {
      const double strength = naming(name_set, head, commits);
      if (strength <= 0 || presence_in(file->path, file->after, std::string(name)) <= Presence::placeholder)
        continue;
      offer(Feature::definition_named_for_item, strength,
            {fmt::format("{} is new in {}", name, file->path), nullptr, file->path, std::string(name)});
    }
  }
}

void weigh_other_notes(Inquiry& inquiry) {
  constexpr double mostly = 0.67;
  constexpr double strength_of_new_line = 0.5;
  const Terms head = sorted_set(inquiry.task.head);
  const Terms all = sorted_set(all_terms(inquiry.task));
  for (const WorkReport* report : candidates(inquiry, inquiry.tree.reports_by_term)) {
    constexpr std::array clues = {Feature::ticked_elsewhere, Feature::marked_done_elsewhere,
                                  Feature::reported_done_elsewhere, Feature::answered_elsewhere,
                                  Feature::listed_open_elsewhere};
    if (report->says == WorkReport::Says::answered && inquiry.task.action != Action::decide) continue;
    const Overlap of_head = overlap(head, {&report->term_set}, inquiry.commits);
    const double of_report = overlap(report->term_set, {&all}, inquiry.commits).share();
    const double likeness = (2 * of_head.share() + ramp(of_report, 0, mostly)) / 3;
    const double strength = of_head.count >= 2 ? reporting(likeness) : 0;
    const Feature feature = clues.at(static_cast<size_t>(report->says));
    const std::string_view state = report->says == WorkReport::Says::answered ? "answered" : "closed";
    inquiry.clues.raise(
        feature, strength,
        {fmt::format("it is {} in {}", state, report->path), nullptr, report->path, report->line});
  }
  const auto& own = inquiry.task.id;
  const auto family = own && !own->is_local && own->family != "v"
                          ? inquiry.tree.reports_by_family.find(own->family)
                          : inquiry.tree.reports_by_family.end();
  if (!own || family == inquiry.tree.reports_by_family.end()) return;
  for (const WorkReport* report : family->second) {
    if (report->ids.empty() || compare_ids(*own, report->ids.front()) != IdMatch::same) continue;
    if (report->says == WorkReport::Says::open) inquiry.clues.raise(Feature::listed_open_elsewhere);
    if (report->says != WorkReport::Says::ticked && report->says != WorkReport::Says::marked) continue;
    inquiry.clues.raise(
        Feature::id_closed_elsewhere, report->says == WorkReport::Says::ticked ? 1 : strength_of_new_line,
        {fmt::format("{} is closed in {}", own->text, report->path), nullptr, report->path, report->line});
  }
}

}  // namespace carry::evidence
