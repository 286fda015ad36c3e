#include "check/kinds/derived/earlier.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "check/kinds/derived/edges.hpp"

namespace carry::check::derived_kind {
namespace {

constexpr size_t most_twins_tried = 64;

/// Without "%" and the like, whose spacing may have been retyped.
Span digits_of(const Site& site) {
  return site.figure != nullptr ? site.figure->first.span : site.span;
}

std::optional<Site> twin_site(const Site& site, const read::Note& note, const Page& page) {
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

Page::Page(read::Note note) : note_(std::move(note)), sheet_(note_) {
  for (const Figure& figure : sheet_.figures()) by_value_.emplace(figure.first.value, &figure);
  for (size_t i = 0; i < note_.sentences.size(); ++i)
    by_text_.emplace(note_.text_of(note_.sentences[i].span), i);
}

const Figure* Page::twin_of(const Figure& figure) const {
  const Figure* best = nullptr;
  size_t most = 0;
  auto [entry, end] = by_value_.equal_range(figure.first.value);
  for (size_t tried = 0; entry != end && tried < most_twins_tried; ++entry, ++tried) {
    if (!read_the_same(figure, *entry->second)) continue;
    // A bare number is the same figure only beside the same words; an interval or percentage is distinct
    // enough.
    const bool is_distinct = figure.form != Form::single || figure.is_percent() ||
                             (figure.words.empty() && entry->second->words.empty());
    const size_t score = 2 * read::shared(figure.words, entry->second->words) + (is_distinct ? 1 : 0);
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

const Page* page_of(const std::string& text, const std::string& path, Context& context) {
  constexpr size_t most_pages = 12;
  struct Pages : std::map<const std::string*, std::unique_ptr<Page>> {};
  auto& pages = context.note_memo.get<Pages>();
  if (!pages.contains(&text) && pages.size() < most_pages && !context.repository.deadline().passed()) {
    auto parsed = read::parse(text, path);
    pages[&text] = parsed ? std::make_unique<Page>(std::move(*parsed)) : nullptr;
  }
  const auto found = pages.find(&text);
  return found == pages.end() ? nullptr : found->second.get();
}

std::vector<const Page*> versions_with(Span words, size_t sentence, Context& context) {
  constexpr size_t longest_line = 8000;
  const read::Note& note = context.note;
  const size_t line = note.lines.line_of(words.begin);
  if (context.history.version(1) == nullptr || note.lines.line(line).size() > longest_line) return {};
  const std::string_view text = note.text_of({words.begin, std::min(words.end, note.lines.line(line).end)});
  const auto& lineage = context.history.lineage(line);
  size_t oldest = 0;
  while (oldest + 1 < lineage.size() && contains(lineage[oldest + 1].text, text)) ++oldest;
  std::vector<size_t> versions = {oldest};
  if (oldest > 1) versions.push_back(1);
  if (oldest + 1 >= lineage.size()) versions.push_back(oldest + 1);
  const auto& checked = note.block_of(note.sentences[sentence]).checked;
  std::vector<const Page*> pages;
  for (const size_t index : versions) {
    const std::string* version = index > 0 ? context.history.version(index) : nullptr;
    if (version == nullptr || (checked && !contains(*version, "checked " + *checked))) continue;
    if (const Page* page = page_of(*version, context.note_path, context)) pages.push_back(page);
  }
  return pages;
}

bool read_the_same(const Figure& left, const Figure& right) {
  return left.form == right.form && left.unit == right.unit && left.first.value == right.first.value &&
         left.second.value == right.second.value;
}

size_t likeness(const Figure& before, const Figure& after) {
  if (before.unit != after.unit || before.sentence.has_value() != after.sentence.has_value()) return 0;
  const size_t in_common = read::shared(before.words, after.words);
  size_t score = 2 * in_common + (before.words == after.words ? 2 : 0);
  if (before.form == Form::ratio && after.form == Form::ratio && before.second.value == after.second.value)
    ++score;
  return score;
}

std::optional<Outdated> find_outdated(const Site& site, const std::vector<Derivation>& candidates,
                                      const Sheet& sheet, Context& context) {
  for (const Page* page : versions_with(digits_of(site), site.sentence, context)) {
    const auto twin = twin_site(site, context.note, *page);
    const auto old = twin ? derive(*twin, candidates_for(*twin, page->sheet()), page->sheet()) : std::nullopt;
    if (!old) continue;
    const Derivation* best = nullptr;
    size_t most = 0;
    for (const Derivation& candidate : candidates) {
      const size_t score = succession(*old, page->sheet(), candidate, sheet);
      if (score <= most) continue;
      most = score;
      best = &candidate;
    }
    if (best != nullptr) return Outdated{*best, written_inputs(*old, page->sheet())};
  }
  return std::nullopt;
}

void cite_edit(Finding& finding, const Figure& figure, Context& context) {
  const Then edit = context.history.date(figure.span, figure.sentence);
  cite(finding, edit.committed ? context.repository.commit(edit.commit) : nullptr, context.note_path);
  if (!edit.committed) finding.verify = {"git", "diff", "HEAD", "--", context.note_path};
}

}  // namespace carry::check::derived_kind
