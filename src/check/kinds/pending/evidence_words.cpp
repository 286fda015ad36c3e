#include <algorithm>
#include <cmath>

#include "carry/base/path.hpp"
#include "carry/text/file_types.hpp"
#include "check/kinds/pending/evidence.hpp"

namespace carry::check::pending_kind {
namespace {

constexpr size_t most_candidates = 6;

Terms all_terms(const Item& item) {
  Terms terms = item.head;
  terms.insert(terms.end(), item.detail.begin(), item.detail.end());
  return terms;
}

// Rises from 0 to 1 as a weight of shared words grows from one word's to several.
double plenty(double shared) {
  return std::clamp((shared - 0.5) / 2.0, 0.0, 1.0);
}

// Among few commits or names, a match is less likely to be chance.
double among_few(size_t count) {
  return 1 / std::max(1.0, std::log2(static_cast<double>(count + 1)) - 1.3);
}

/// The few things that share most with the item, in the order of the index among equals.
template <typename T>
std::vector<const T*> candidates(const Inquiry& inquiry,
                                 const std::unordered_map<Term, std::vector<const T*>>& index) {
  const Terms head = sorted_set(inquiry.item.head);
  std::unordered_map<const T*, size_t> places;
  std::vector<std::pair<double, const T*>> ranked;
  for (const Term term : sorted_set(all_terms(inquiry.item))) {
    const auto found = index.find(term);
    if (found == index.end()) continue;
    const double worth = inquiry.ledger.rarity(term) * (set_has(head, term) ? 2 : 1);
    for (const T* thing : found->second) {
      const auto [place, is_new] = places.try_emplace(thing, ranked.size());
      if (is_new) ranked.emplace_back(0, thing);
      ranked[place->second].first -= worth;
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, const T*>::first);
  std::vector<const T*> best;
  for (size_t i = 0; i < std::min(ranked.size(), 2 * most_candidates); ++i) best.push_back(ranked[i].second);
  return best;
}

double shared_phrase(const Terms& item, const Terms& subject, Ledger& ledger) {
  double best = 0;
  for (size_t i = 0; i + 1 < item.size(); ++i) {
    for (size_t j = 0; j + 1 < subject.size(); ++j) {
      if (item[i] != subject[j] || item[i + 1] != subject[j + 1] || item[i] == item[i + 1]) continue;
      best = std::max(best, (ledger.rarity(item[i]) + ledger.rarity(item[i + 1])) / 2);
    }
  }
  return best;
}

// "Export invoices as PDF" and "Export invoices as CSV" differ in the one word that matters.
bool swaps_a_word(const Terms& head, const Terms& subject, Ledger& ledger) {
  const auto is_own = [&](const Terms& terms, size_t i, const Terms& other) {
    return std::ranges::find(other, terms[i]) == other.end() && !ledger.vocabulary().is_common(terms[i]);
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

bool edits_named_file(const Inquiry& inquiry, const git::Commit& commit) {
  return std::ranges::any_of(inquiry.item.names, [&](const Name& name) {
    return name.is_path && !is_document(name.text) &&
           std::ranges::any_of(inquiry.context.repository.changes(commit.id),
                               [&](const git::Change& change) { return change.path.ends_with(name.text); });
  });
}

// A commit for "T-104" says nothing of "T-105", however alike their words.
bool is_about_another(const Inquiry& inquiry, const Entry& entry) {
  const auto& own = inquiry.item.id;
  if (!own || own->is_local || own->is_staged || own->family == "#") return false;
  const auto is_kin = [&](const WorkId& id) { return id.family == own->family; };
  const auto is_it = [&](const WorkId& id) { return compare_ids(*own, id) != IdMatch::none; };
  return std::ranges::any_of(entry.ids, is_kin) && std::ranges::none_of(entry.ids, is_it);
}

Signals match_commit(const Inquiry& inquiry, const Entry& entry) {
  Ledger& ledger = inquiry.ledger;
  const Deed& deed = ledger.deed(*entry.commit);
  const Terms head = sorted_set(inquiry.item.head);
  const Terms all = sorted_set(all_terms(inquiry.item));
  const double head_share = overlap(head, {&entry.subject_set}, ledger).share();
  // A long message or a wide change holds many words by chance.
  const double focus = 1 / (1 + static_cast<double>(entry.body_set.size() + deed.file_set.size()) / 200);
  Signals signals;
  signals.raise(Signal::subject_covers_head, head_share);
  signals.raise(Signal::subject_is_covered, overlap(entry.subject_set, {&all}, ledger).share());
  for (const Terms& part : entry.part_sets)
    signals.raise(Signal::subject_is_covered, overlap(part, {&all}, ledger).share());
  signals.raise(Signal::subject_shares_phrase, shared_phrase(all_terms(inquiry.item), entry.subject, ledger));
  signals.raise(Signal::commit_covers_head,
                focus * overlap(head, {&entry.subject_set, &entry.body_set, &deed.file_set}, ledger).share());
  const Overlap in_commit = overlap(all, {&entry.subject_set, &entry.body_set, &deed.file_set}, ledger);
  signals.raise(Signal::commit_shares_words,
                focus * plenty(in_commit.shared / 2) * std::min(1.0, 2 * in_commit.share()));
  const double both_ways = std::min(head_share, signals[Signal::subject_is_covered]);
  if (!swaps_a_word(inquiry.item.head, entry.subject, ledger))
    signals.raise(Signal::subject_restates_item, std::clamp((both_ways - 0.45) / 0.12, 0.0, 1.0));
  if (edits_named_file(inquiry, *entry.commit)) signals.raise(Signal::commit_edits_named_file);
  const double closeness = std::max(head_share, signals[Signal::commit_covers_head]);
  if (&entry == inquiry.window.own) signals.raise(Signal::commit_is_own, closeness);
  if (!deed.changes_code) signals.raise(Signal::commit_is_documents, closeness);
  return signals;
}

// How well a file's or a definition's name says what the item is.
double naming(const Terms& name_set, const Terms& head, Ledger& ledger) {
  if (std::ranges::none_of(name_set, [&](Term term) { return set_has(head, term); })) return 0;
  const double both_ways =
      std::sqrt(overlap(name_set, {&head}, ledger).share() * overlap(head, {&name_set}, ledger).share());
  return std::clamp((both_ways - 0.3) / 0.35, 0.0, 1.0);
}

bool suits(const Item& item, std::string_view path) {
  if (is_document(path))
    return item.action == Action::document || item.action == Action::plan || item.action == Action::decide;
  return item.action != Action::document &&
         (item.action != Action::test || is_test_file(path) || !is_source(path));
}

}  // namespace

Overlap overlap(const Terms& wanted_set, std::initializer_list<const Terms*> sets, Ledger& ledger) {
  Overlap found;
  for (const Term term : wanted_set) {
    const double rarity = ledger.rarity(term);
    found.total += rarity;
    if (std::ranges::none_of(sets, [&](const Terms* set) { return set_has(*set, term); })) continue;
    found.shared += rarity;
    ++found.count;
  }
  return found;
}

void weigh_commit_words(Inquiry& inquiry) {
  Signals best;
  const Entry* best_entry = nullptr;
  for (const Entry* entry : candidates(inquiry, inquiry.window.by_term)) {
    if (!inquiry.could_finish(*entry) || is_about_another(inquiry, *entry)) continue;
    const Signals match = match_commit(inquiry, *entry);
    if (match.score() <= best.score()) continue;
    best = match;
    best_entry = entry;
  }
  if (best_entry == nullptr) return;
  inquiry.signals.raise_all(best);
  inquiry.match = {best_entry->commit, {}, best[Signal::subject_covers_head]};
  std::ranges::set_intersection(sorted_set(all_terms(inquiry.item)), best_entry->subject_set,
                                std::back_inserter(inquiry.match.shared_set));
  inquiry.signals.offer({"", best_entry->commit}, best.score());
}

void weigh_new_words(Inquiry& inquiry) {
  Ledger& ledger = inquiry.ledger;
  const Terms head = sorted_set(inquiry.item.head);
  const double few = among_few(inquiry.growth.new_names / 4);
  const auto offer = [&](Signal signal, double strength, Lead lead) {
    if (strength <= 0) return;
    inquiry.signals.raise(signal, strength);
    if (signal != Signal::file_name_shares_words)
      inquiry.signals.raise(Signal::name_among_few, std::max(0.0, 2 * strength - 1) * few);
    inquiry.signals.offer(std::move(lead), strength * (signal == Signal::file_named_for_item ? 2 : 1));
  };
  for (const FileGrowth* file : candidates(inquiry, inquiry.growth.by_name)) {
    if (!suits(inquiry.item, file->path) || is_placeholder_file(file->path, inquiry.context.now)) continue;
    const Lead lead{fmt::format("{} is new", file->path), nullptr, file->path};
    offer(Signal::file_named_for_item,
          naming(sorted_set(ledger.vocabulary().terms_of(file_stem(file->path))), head, ledger), lead);
    offer(Signal::file_name_shares_words,
          plenty(overlap(sorted_set(all_terms(inquiry.item)), {&file->name_set}, ledger).shared), lead);
  }
  for (const FileGrowth* file : candidates(inquiry, inquiry.growth.by_declared)) {
    if (!suits(inquiry.item, file->path)) continue;
    for (const auto& [name, name_set] : file->declared) {
      const double strength = naming(name_set, head, ledger);
      if (strength <= 0 || presence_in(file->path, file->after, std::string(name)) <= Presence::placeholder)
        continue;
      offer(Signal::definition_named_for_item, strength,
            {fmt::format("{} is new in {}", name, file->path), nullptr, file->path, std::string(name)});
    }
  }
}

void weigh_other_notes(Inquiry& inquiry) {
  const Terms head = sorted_set(inquiry.item.head);
  const Terms all = sorted_set(all_terms(inquiry.item));
  for (const Closure* closure : candidates(inquiry, inquiry.growth.closures_by_term)) {
    constexpr std::array signals = {Signal::ticked_elsewhere, Signal::marked_done_elsewhere,
                                    Signal::reported_done_elsewhere, Signal::answered_elsewhere,
                                    Signal::listed_open_elsewhere};
    if (closure->says == Closure::Says::answered && inquiry.item.action != Action::decide) continue;
    const Overlap of_head = overlap(head, {&closure->term_set}, inquiry.ledger);
    const double of_closure = overlap(closure->term_set, {&all}, inquiry.ledger).share();
    const double likeness = (2 * of_head.share() + std::min(1.0, 1.5 * of_closure)) / 3;
    const double strength = of_head.count >= 2 ? std::clamp((likeness - 0.4) / 0.35, 0.0, 1.0) : 0;
    const Signal signal = signals.at(static_cast<size_t>(closure->says));
    inquiry.signals.raise(signal, strength);
    if (closure->says == Closure::Says::open || strength <= 0) continue;
    const std::string_view state = closure->says == Closure::Says::answered ? "answered" : "closed";
    inquiry.signals.offer(
        {fmt::format("it is {} in {}", state, closure->path), nullptr, closure->path, closure->line},
        strength * signal_weights.at(static_cast<size_t>(signal)));
  }
  const auto& own = inquiry.item.id;
  const auto kin = own && !own->is_local && own->family != "v"
                       ? inquiry.growth.closures_by_family.find(own->family)
                       : inquiry.growth.closures_by_family.end();
  if (!own || kin == inquiry.growth.closures_by_family.end()) return;
  for (const Closure* closure : kin->second) {
    if (closure->ids.empty() || compare_ids(*own, closure->ids.front()) != IdMatch::same) continue;
    if (closure->says == Closure::Says::open) inquiry.signals.raise(Signal::listed_open_elsewhere);
    if (closure->says != Closure::Says::ticked && closure->says != Closure::Says::marked) continue;
    inquiry.signals.raise(Signal::id_closed_elsewhere, closure->says == Closure::Says::ticked ? 1 : 0.5);
    inquiry.signals.offer(
        {fmt::format("{} is closed in {}", own->text, closure->path), nullptr, closure->path, closure->line},
        2.5);
  }
}

}  // namespace carry::check::pending_kind
