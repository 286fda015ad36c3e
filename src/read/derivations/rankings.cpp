#include <algorithm>
#include <map>

#include "read/derivations/neighbours.hpp"

namespace carry::read::derivations {
namespace {

/// The one member of a group that the words name, by a word that no other member has.
std::optional<size_t> member_named(const Stems& words, const Group& group, const Sheet& sheet) {
  std::map<std::string_view, size_t> uses;
  for (const size_t i : group) {
    for (const std::string& stem : sheet[i].words) ++uses[stem];
  }
  // "The importer has 2 defects and the exporter has 9": what is counted names neither.
  const bool is_elided = std::ranges::any_of(group, [&](size_t i) { return sheet[i].nouns.empty(); });
  std::optional<size_t> named;
  for (const size_t i : group) {
    const auto names_it = [&](const std::string& stem) {
      const bool is_counted = is_elided && std::ranges::binary_search(sheet[i].nouns, stem);
      return uses[stem] == 1 && !is_counted && std::ranges::binary_search(words, stem);
    };
    if (std::ranges::none_of(sheet[i].words, names_it)) continue;
    if (named) return std::nullopt;
    named = i;
  }
  return named;
}

}  // namespace

void add_rankings(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates) {
  constexpr size_t reach = 10;
  constexpr size_t longest_rival = 4;
  const Sentence& sentence = sheet.note().sentences[site.sentence];
  const CueMatch* than = sentence.find("derived_than"_cue, site.token, site.token + reach);
  if (than == nullptr && sentence.covers("derived_comparative"_cue, site.token)) return;
  Tokens subject{site.token - std::min(site.token, reach),
                 than != nullptr ? than->first : std::min(sentence.tokens.size(), site.token + reach)};
  // The ranking's own words start after the figures that it follows.
  for (size_t i = subject.first; i < site.token; ++i) {
    if (sentence.tokens[i].clause != sentence.tokens[site.token].clause ||
        sentence.covers("derived_so"_cue, i))
      subject.first = i + 1;
  }
  const auto words = stems_of(sheet.note(), sentence, subject);
  const Formula formula =
      sentence.covers("derived_most"_cue, site.token) ? Formula::largest : Formula::smallest;
  for (Group group : groups_around(site, sheet)) {
    const auto first = member_named(words, group, sheet);
    if (!first) continue;
    const bool names_measure =
        std::ranges::any_of(group,
                            [&](size_t i) { return i != *first && shared(sheet[i].nouns, words) > 0; }) ||
        shared(sheet[*first].nouns, words) > 0;
    if (than != nullptr) {
      const auto rival =
          member_named(stems_of(sheet.note(), sentence,
                                {than->last, std::min(sentence.tokens.size(), than->last + longest_rival)}),
                       group, sheet);
      if (!rival || rival == first) continue;
      group = {*rival};
    }
    std::erase(group, *first);
    group.insert(group.begin(), *first);
    candidates.push_back({formula, inputs_of(group), names_measure ? Tie::words : Tie::cue});
  }
  // Another column that happens to agree says nothing for the one that is named.
  if (std::ranges::find(candidates, Tie::words, &Derivation::tie) != candidates.end()) {
    std::erase_if(candidates, [](const Derivation& candidate) { return candidate.tie == Tie::cue; });
  }
}

}  // namespace carry::read::derivations
