#include <algorithm>

#include "read/derivations/neighbours.hpp"

namespace carry::read::derivations {

namespace {

/// "One in five".
bool is_odds(const Figure& figure, const Sheet& sheet) {
  return figure.first.value == 1 && !figure.is_past &&
         sheet.sentence_of(figure)->covers("figure_in"_cue, figure.tokens.first + 1);
}

/// A limit or a target is chosen and not worked out, though a share may happen to equal it.
bool is_limit(const Figure& figure, const Sheet& sheet) {
  if (figure.slack == Slack::less_than || figure.slack == Slack::more_than) return true;
  if (figure.mentions("derived_low"_cue) || figure.mentions("derived_high"_cue)) return false;
  constexpr size_t reach = 3;  // as in "a target of 20%"
  const size_t from = std::max(figure.stretch.first, figure.opening - std::min(figure.opening, reach));
  return figure.is("threshold_name"_cue) ||
         sheet.sentence_of(figure)->find("threshold_name"_cue, from, figure.opening) != nullptr;
}

void add_ratio_candidates(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates) {
  if (!is_odds(*site.figure, sheet)) {
    const Group column = column_above(*site.figure, sheet);
    if (column.size() >= 2) candidates.push_back({Formula::sum, inputs_of(column, site.part), Tie::adjacent});
    return;
  }
  for (const size_t i : neighbours(site, sheet, 1)) {
    if (sheet[i].form == Form::ratio && !is_odds(sheet[i], sheet) && !clash(*site.figure, sheet[i])) {
      candidates.push_back({Formula::quotient, {{i, 1}, {i, 0}}});
    }
  }
}

}  // namespace

std::vector<Site> sites_of(const Sheet& sheet) {
  std::vector<Site> sites;
  const auto& sentences = sheet.note().sentences;
  for (const Figure& figure : sheet.figures()) {
    if (!figure.sentence) continue;
    if (is_limit(figure, sheet)) continue;
    if (figure.form == Form::ratio) {
      const size_t first_part = is_odds(figure, sheet) ? 1 : 0;
      for (size_t part = first_part; part < 2 && (first_part == 1 || is_in_total_row(figure, sheet));
           ++part) {
        sites.push_back({figure.number(part).span, *figure.sentence, figure.tokens.first, &figure, part});
      }
      continue;
    }
    const Token& token = sentences[*figure.sentence].tokens[figure.tokens.first];
    if (!figure.is_past && !token.stance.example)
      sites.push_back({figure.span, *figure.sentence, figure.tokens.first, &figure});
  }
  for (size_t i = 0; i < sentences.size() && sheet.size() > 1; ++i) {
    const CueMatch* cue = sentences[i].find("derived_most"_cue);
    if (cue == nullptr) cue = sentences[i].find("derived_least"_cue);
    if (cue == nullptr || sentences[i].covers("derived_no_ranking"_cue, cue->first)) continue;
    const Token& token = sentences[i].tokens[cue->first];
    if (token.negated || token.stance.past || token.stance.example || token.stance.superseded) continue;
    sites.push_back({{token.span.begin, sentences[i].tokens[cue->last - 1].span.end}, i, cue->first});
  }
  std::ranges::stable_sort(sites, {}, [](const Site& site) { return site.span.begin; });
  return sites;
}

std::vector<Derivation> candidates_for(const Site& site, const Sheet& sheet) {
  std::vector<Derivation> candidates;
  if (site.figure == nullptr) {
    add_rankings(site, sheet, candidates);
    return candidates;
  }
  if (site.figure->form == Form::ratio) {
    add_ratio_candidates(site, sheet, candidates);
    return candidates;
  }
  add_shares(site, sheet, candidates);
  if (site.figure->form == Form::single) add_amounts(site, sheet, candidates);
  return candidates;
}

std::optional<Derivation> derive(const Site& site, const std::vector<Derivation>& candidates,
                                 const Sheet& sheet) {
  for (const bool is_strict : {true, false}) {
    const Derivation* best = nullptr;
    bool is_unique = true;
    for (const Derivation& candidate : candidates) {
      if (best != nullptr && candidate.tie < best->tie) continue;
      // Allowing for digits cut off doubles the chance of a false edge, so it takes a close tie.
      if (!is_strict && candidate.tie < Tie::sentence && site.figure != nullptr &&
          site.figure->form == Form::single)
        continue;
      const auto inputs = written_inputs(candidate, sheet);
      const auto values = compute(candidate, inputs, site);
      if (!values || !reproduces(*values, site, is_strict)) continue;
      if (best == nullptr || candidate.tie > best->tie) {
        best = &candidate;
        is_unique = true;
      } else if (candidate.formula == best->formula && !candidate.of_rest &&
                 !std::ranges::is_permutation(inputs, written_inputs(*best, sheet))) {
        is_unique = false;
      }
    }
    if (best != nullptr) return is_unique ? std::optional(*best) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace carry::read::derivations
