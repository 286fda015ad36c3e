#include <algorithm>
#include <map>

#include "carry/base/text.hpp"
#include "carry/check/conclusions.hpp"
#include "carry/git/history.hpp"
#include "carry/read/derivation.hpp"
#include "check/kinds/count/measuring.hpp"
#include "check/kinds/derived/earlier.hpp"
#include "check/kinds/derived/passes.hpp"

namespace carry::check::derived_kind {
namespace {

/// The figures of a note that no check has settled.
std::vector<const Figure*> open_figures(const std::vector<Checked>& checked, Context& context) {
  const Sheet& sheet = sheet_of(context);
  std::vector<bool> is_settled(sheet.size());
  for (const Checked& claim : checked) {
    const size_t index = sheet.from(claim.claim.span.begin);
    const bool is_about_figure = !claim.traits().is_task && !claim.traits().is_finished_work;
    if (is_about_figure && claim.finding.verdict != Verdict::unknown && index < sheet.size() &&
        sheet[index].span.overlaps(claim.claim.span)) {
      is_settled[index] = true;
    }
  }
  std::vector<const Figure*> open;
  for (size_t i = 0; i < sheet.size(); ++i) {
    const Figure& figure = sheet[i];
    if (is_settled[i] || !figure.sentence || !is_repeat(figure, figure)) continue;
    if (context.note.block_of(*sheet.sentence_of(figure)).box != read::Box::ticked) open.push_back(&figure);
  }
  return open;
}

/// Replaces what earlier checks could not tell about the same number.
class Reviser {
 public:
  Reviser(std::vector<Checked>& checked, Context& context) : checked_(&checked), context_(&context) {
    for (size_t i = 0; i < checked.size(); ++i) {
      if (is_figure(checked[i])) by_offset_[checked[i].claim.span.begin] = i;
    }
  }

  void flag(const Figure& figure, Span span, Finding found, std::vector<std::string> ids) {
    const auto known = by_offset_.find(span.begin);
    if (known == by_offset_.end()) {
      add_claim(*checked_, own_name, {span, figure.sentence, figure.tokens.first}, std::move(found),
                std::move(ids), *context_);
      return;
    }
    (*checked_)[known->second].finding = std::move(found);
    (*checked_)[known->second].depends_on = std::move(ids);
  }

  /// Flags each number that differs between a repeat and what its source now says.
  void flag_changed(const Figure& figure, const Figure& source, const read::Note& source_note,
                    Finding found) {
    const bool is_sure = figure.form != Form::single;
    found.verdict = is_sure ? Verdict::stale : Verdict::suspect;
    if (figure.form != Form::ratio) {
      found.was = context_->note.text_of(figure.span);
      found.now = source_note.text_of(source.span);
      if (is_sure)
        found.correction =
            Edit{figure.span, rewritten(figure, {source.first.value, source.second.value}, context_->note)};
      flag(figure, figure.span, std::move(found), {});
      return;
    }
    for (const size_t part : {0U, 1U}) {
      const read::Number& number = figure.number(part);
      if (number.value == source.number(part).value) continue;
      found.was = read::plain(number.value);
      found.now = read::plain(source.number(part).value);
      found.correction = Edit{number.span, read::written_like(source.number(part).value, number)};
      flag(figure, number.span, found, {});
    }
  }

 private:
  std::vector<Checked>* checked_;
  Context* context_;
  std::map<size_t, size_t> by_offset_;
};

/// An interval that this note took from the tally in another, which has since been recounted.
std::optional<Finding> by_foreign_tally(const Figure& figure, const Page& before, const Page& after,
                                        Context& context) {
  constexpr size_t most_figures = 256;
  const Site site{figure.span, figure.sentence.value_or(0), figure.tokens.first, &figure};
  for (size_t i = 0; i < std::min(before.sheet().size(), most_figures); ++i) {
    const Figure& old = before.sheet()[i];
    if (old.form != Form::ratio) continue;
    for (const auto method : {Method::wilson, Method::clopper_pearson, Method::normal}) {
      const Derivation derivation{.formula = Formula::interval, .method = method};
      const auto was = compute(derivation, {old.first.value, old.second.value}, site);
      const Figure* next =
          was && reproduces(*was, site) ? successor(old, before, after.sheet(), nullptr) : nullptr;
      const auto now =
          next != nullptr ? compute(derivation, {next->first.value, next->second.value}, site) : std::nullopt;
      if (!now || reproduces(*now, site)) continue;
      const std::string text = rewritten(figure, *now, context.note);
      return Finding{
          .verdict = Verdict::stale,
          .reason = "derived-again",
          .message = fmt::format("computed from {}; {} gives {} ({})",
                                 inputs_in_words(derivation, {old.first.value, old.second.value}),
                                 inputs_in_words(derivation, {next->first.value, next->second.value}), text,
                                 name_of(method)),
          .was = std::string(context.note.text_of(figure.span)),
          .now = text,
          .correction = Edit{figure.span, text}};
    }
  }
  return std::nullopt;
}

std::vector<std::string> other_notes(Context& context) {
  constexpr size_t most_notes = 8;
  std::vector<std::string> paths;
  if (context.history.is_recent_only()) return paths;
  for (const std::string& path : count_kind::landmarks(context).documents) {
    if (paths.size() < most_notes && path != context.note_path && context.is_note(path))
      paths.push_back(path);
  }
  return paths;
}

void cite_other_note(Finding& found, const std::string& path, const Then& then, Context& context) {
  const auto commits = git::commits_touching(context.repository, then.commit, context.now.commit(), path);
  cite(found, commits.empty() ? nullptr : commits.front(), path);
}

/// Looks for the figure in another note as that stood when this one's line was written.
bool follow_other_note(const Figure& figure, const std::string& path, Reviser& reviser, Context& context) {
  const Then then = context.history.date(figure.span, figure.sentence);
  git::Snapshot* files = context.files(then);
  if (files == nullptr || !files->blob(path) || files->blob(path) == context.now.blob(path)) return false;
  const std::string* old_text = files->read(path);
  const std::string* new_text = context.now.read(path);
  const bool is_interval = figure.form == Form::range && figure.is_percent();
  if (old_text == nullptr || new_text == nullptr) return false;
  const Page* before = page_of(*old_text, path, context);
  const Figure* old = before != nullptr ? before->twin_of(figure) : nullptr;
  if (old != nullptr && !is_repeat(figure, *old)) old = nullptr;
  const Page* after =
      old != nullptr || (is_interval && before != nullptr) ? page_of(*new_text, path, context) : nullptr;
  if (after == nullptr) return false;
  if (const Figure* next = old != nullptr ? successor(*old, *before, after->sheet(), nullptr) : nullptr) {
    Finding found =
        finding(Verdict::suspect, "repeated",
                fmt::format("{}:{} said the same and now says {}", path, after->sheet().line_of(*next),
                            after->sheet().note().text_of(next->span)));
    cite_other_note(found, path, then, context);
    reviser.flag_changed(figure, *next, after->sheet().note(), std::move(found));
    return true;
  }
  auto found = is_interval ? by_foreign_tally(figure, *before, *after, context) : std::nullopt;
  if (!found) return false;
  found->message += ", as in " + path;
  cite_other_note(*found, path, then, context);
  reviser.flag(figure, figure.span, std::move(*found), {});
  return true;
}

/// Looks for a second telling in this note that was edited while this one was not.
bool follow_own_note(const Figure& figure, Reviser& reviser, Context& context) {
  const Sheet& sheet = sheet_of(context);
  const auto place = static_cast<size_t>(&figure - sheet.figures().data());
  const auto around = [&](const Sheet& some, auto is_wanted) {
    const size_t end = std::min(some.size(), place + most_matches_tried);
    for (size_t i = place - std::min(place, most_matches_tried); i < end; ++i) {
      if (is_wanted(some[i])) return true;
    }
    return false;
  };
  const auto disagrees = [&](const Figure& other) {
    return other.form == figure.form && other.unit == figure.unit && other.sentence != figure.sentence &&
           !read_the_same(figure, other) &&
           read::shared(figure.words, other.words) >= (figure.form == Form::single ? 2U : 1U);
  };
  if (!around(sheet, disagrees)) return false;
  return std::ranges::any_of(
      versions_with(figure.span, figure.sentence.value_or(0), context), [&](const Page* before) {
        const Figure* self = before->twin_of(figure);
        return self != nullptr && around(before->sheet(), [&](const Figure& old) {
                 const Figure* next = &old != self && is_repeat(*self, old)
                                          ? successor(old, *before, sheet, &figure)
                                          : nullptr;
                 if (next == nullptr) return false;
                 Finding found = finding(Verdict::suspect, "repeated",
                                         fmt::format("line {} said the same and now says {}",
                                                     sheet.line_of(*next), context.note.text_of(next->span)));
                 cite_edit(found, *next, context);
                 reviser.flag_changed(figure, *next, context.note, std::move(found));
                 return true;
               });
      });
}

/// A figure that a check has proven untrue.
struct Disproved {
  const Figure* figure = nullptr;
  Checked claim;
  std::string place;  ///< As "HANDOFF.md:12".
};

/// By the figure's first number, so that each repeat is looked up once however many notes there are.
using DisprovedFigures = std::multimap<double, Disproved>;

void add_disproved(const std::vector<Checked>& checked, Context& context, DisprovedFigures& proven) {
  const Sheet& sheet = sheet_of(context);
  for (const Checked& claim : checked) {
    if (!is_proven(claim.finding.verdict) || !is_figure(claim) || claim.finding.reason == "repeated")
      continue;
    const size_t index = sheet.from(claim.claim.span.begin);
    if (index == sheet.size() || !sheet[index].span.overlaps(claim.claim.span)) continue;
    const Figure& figure = sheet[index];
    proven.emplace(figure.first.value,
                   Disproved{&figure, claim, fmt::format("{}:{}", context.note_path, sheet.line_of(figure))});
  }
}

/// Passes those verdicts to the places where a note repeats the figures.
bool copy_verdicts(const DisprovedFigures& proven, std::vector<Checked>& checked, Context& context) {
  if (proven.empty()) return false;
  Reviser reviser(checked, context);
  bool has_flagged = false;
  for (const Figure* figure : open_figures(checked, context)) {
    auto [entry, end] = proven.equal_range(figure->first.value);
    const Figure* origin = nullptr;
    for (size_t tried = 0; entry != end && tried < most_matches_tried; ++entry, ++tried) {
      const auto& [told, claim, place] = entry->second;
      if (told == figure || (origin != nullptr ? told != origin : !is_repeat(*figure, *told))) continue;
      origin = told;
      const read::Number& number = figure->number(claim.claim.span == told->second.span ? 1 : 0);
      const Span span = claim.claim.span.size() > told->first.span.size() && figure->form != Form::ratio
                            ? figure->span
                            : number.span;
      Finding found = claim.finding;
      found.reason = "repeated";
      found.message = fmt::format("repeats {}: {}", place, found.message);
      if (found.correction) found.correction->span = span;
      reviser.flag(*figure, span, std::move(found), {claim.id});
      has_flagged = true;
    }
  }
  return has_flagged;
}

}  // namespace

void conclude_repeats(std::vector<Checked>& checked, Context& context) {
  DisprovedFigures own;
  add_disproved(checked, context, own);
  copy_verdicts(own, checked, context);
  const auto open = open_figures(checked, context);
  if (open.empty()) return;
  const std::vector<std::string> others = other_notes(context);
  Reviser reviser(checked, context);
  for (const Figure* figure : open) {
    if (context.repository.deadline().passed()) return;
    if (follow_own_note(*figure, reviser, context)) continue;
    for (const std::string& path : others) {
      if (follow_other_note(*figure, path, reviser, context)) break;
    }
  }
}

}  // namespace carry::check::derived_kind

namespace carry::check {

void conclude_across(std::vector<NoteReport>& notes, const std::vector<Context*>& contexts) {
  derived_kind::DisprovedFigures proven;
  for (size_t i = 0; i < notes.size(); ++i) add_disproved(notes[i].claims, *contexts.at(i), proven);
  for (size_t i = 0; i < notes.size(); ++i) {
    std::vector<Checked>& claims = notes[i].claims;
    if (!copy_verdicts(proven, claims, *contexts.at(i))) continue;
    derived_kind::conclude_wording(claims, *contexts.at(i));
    std::ranges::stable_sort(claims, {}, [](const Checked& checked) { return checked.claim.span.begin; });
  }
}

}  // namespace carry::check
