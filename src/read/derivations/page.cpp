#include "carry/read/page.hpp"

#include <algorithm>

namespace carry::read::derivations {
namespace {

std::optional<Site> twin_site(const Site& site, const Note& note, const Page& page) {
  if (site.figure != nullptr) {
    const Figure* twin = page.twin_of(*site.figure);
    if (twin == nullptr || !twin->sentence) return std::nullopt;
    return Site{twin->span, *twin->sentence, twin->tokens.first, twin, site.part};
  }
  const auto sentence = page.sentence_with(note.text_of(note.sentences[site.sentence].span));
  if (!sentence || site.token >= page.sheet().note().sentences[*sentence].tokens.size()) return std::nullopt;
  return Site{page.sheet().note().sentences[*sentence].tokens[site.token].span, *sentence, site.token};
}

/// How well a candidate's inputs stand for those of an earlier derivation; 0 if they do not.
size_t succession(const Derivation& old, const Sheet& old_sheet, const Derivation& candidate,
                  const Sheet& sheet) {
  if (candidate.formula != old.formula || candidate.of_rest != old.of_rest ||
      candidate.method != old.method || candidate.level != old.level)
    return 0;
  const auto alike = [&](const Input& before, const Input& after) {
    return before.part == after.part || old_sheet[before.figure].form != sheet[after.figure].form
               ? likeness(old_sheet[before.figure], sheet[after.figure])
               : 0;
  };
  const size_t first = alike(old.inputs.front(), candidate.inputs.front());
  const size_t last = alike(old.inputs.back(), candidate.inputs.back());
  // A list may have gained or lost members at either end.
  const bool is_list = old.formula == Formula::sum || old.formula == Formula::mean;
  if (old.tie == Tie::adjacent && candidate.tie == Tie::adjacent) return 1 + first + last;
  if (is_list) return candidate.tie == old.tie ? first + last : 0;
  const bool is_ranking = old.formula == Formula::largest || old.formula == Formula::smallest;
  return first > 0 && (last > 0 || is_ranking) ? first + last : 0;
}

}  // namespace

Page::Page(Note note) : note_(std::move(note)), sheet_(note_) {
  for (const Figure& figure : sheet_.figures()) by_value_.emplace(figure.first.value, &figure);
  for (size_t i = 0; i < note_.sentences.size(); ++i)
    by_text_.emplace(note_.text_of(note_.sentences[i].span), i);
}

const Figure* Page::twin_of(const Figure& figure) const {
  const Figure* best = nullptr;
  size_t most = 0;
  auto [entry, end] = by_value_.equal_range(figure.first.value);
  for (size_t tried = 0; entry != end && tried < most_matches_tried; ++entry, ++tried) {
    if (!read_the_same(figure, *entry->second)) continue;
    // A bare number is the same figure only beside the same words; an interval or percentage is distinct
    // enough.
    const bool is_distinct = figure.form != Form::single || figure.is_percent() ||
                             (figure.words.empty() && entry->second->words.empty());
    const size_t score = 2 * shared(figure.words, entry->second->words) + (is_distinct ? 1 : 0);
    if (score <= most) continue;
    most = score;
    best = entry->second;
  }
  return best;
}

std::optional<size_t> Page::sentence_with(std::string_view text) const {
  const auto found = by_text_.find(text);
  return found == by_text_.end() ? std::nullopt : std::optional(found->second);
}

bool read_the_same(const Figure& left, const Figure& right) {
  return left.form == right.form && left.unit == right.unit && left.first.value == right.first.value &&
         left.second.value == right.second.value;
}

size_t likeness(const Figure& before, const Figure& after) {
  if (before.unit != after.unit || before.sentence.has_value() != after.sentence.has_value()) return 0;
  const size_t in_common = shared(before.words, after.words);
  size_t score = 2 * in_common + (before.words == after.words ? 2 : 0);
  if (before.form == Form::ratio && after.form == Form::ratio && before.second.value == after.second.value)
    ++score;
  return score;
}

bool is_repeat(const Figure& left, const Figure& right) {
  if (!read_the_same(left, right) || left.is_past || right.is_past || left.is_change || right.is_change)
    return false;
  if (left.mentions("count_rule"_cue) || right.mentions("count_rule"_cue) || left.slack != right.slack)
    return false;
  constexpr double least_distinct = 10;
  constexpr double least_with_many_words = 3;
  constexpr size_t many_words = 4;
  if (left.form == Form::range && left.is_percent()) return true;
  const size_t in_common = shared(left.words, right.words);
  if (left.form == Form::ratio)
    return in_common >= (left.second.value < least_distinct || left.first.value == left.second.value ? 2 : 1);
  return left.first.value >= (in_common >= many_words ? least_with_many_words : least_distinct) &&
         left.first.value != 100 && in_common >= 2 &&
         in_common * 2 > std::max(left.words.size(), right.words.size()) &&
         (left.is_percent() || shared(left.nouns, right.nouns) > 0);
}

const Figure* successor(const Figure& old, const Page& before, const Sheet& after, const Figure* repeat) {
  const auto place = static_cast<size_t>(&old - before.sheet().figures().data());
  const Figure* best = nullptr;
  size_t most =
      2 * std::min<size_t>(2, old.words.size()) - (old.form == Form::single || old.words.empty() ? 0 : 1);
  for (size_t i = place - std::min(place, most_matches_tried);
       i < std::min(after.size(), place + most_matches_tried); ++i) {
    const size_t score =
        &after[i] != repeat && after[i].form == old.form && !after[i].is_past ? likeness(old, after[i]) : 0;
    if (score < most || score == 0 || (score == most && (best != nullptr && !read_the_same(old, after[i]))))
      continue;
    most = score;
    best = &after[i];
  }
  if (best == nullptr || read_the_same(old, *best)) return nullptr;
  // A figure that was there beside the old one has not replaced it.
  const Figure* earlier = before.twin_of(*best);
  return earlier != nullptr && earlier->words == best->words ? nullptr : best;
}

std::optional<Outdated> carry_over(const Site& site, const std::vector<Derivation>& candidates,
                                   const Sheet& sheet, const Page& before) {
  const auto twin = twin_site(site, sheet.note(), before);
  const auto old = twin ? derive(*twin, candidates_for(*twin, before.sheet()), before.sheet()) : std::nullopt;
  if (!old) return std::nullopt;
  const Derivation* best = nullptr;
  size_t most = 0;
  for (const Derivation& candidate : candidates) {
    const size_t score = succession(*old, before.sheet(), candidate, sheet);
    if (score <= most) continue;
    most = score;
    best = &candidate;
  }
  if (best == nullptr) return std::nullopt;
  return Outdated{*best, written_inputs(*old, before.sheet())};
}

}  // namespace carry::read::derivations
