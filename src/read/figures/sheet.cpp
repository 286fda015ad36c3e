#include <algorithm>
#include <iterator>

#include "carry/base/text.hpp"
#include "carry/read/figure.hpp"

namespace carry::read {
namespace {

Figure figure_of(const Note& note, const DeclaredCount& count) {
  Figure figure{.first = {.value = count.value, .span = count.value_span}, .span = count.value_span};
  figure.nouns = stems_of_name(count.name, note.language);
  for (const auto& test : count.where) merge(figure.nouns, stems_of_name(test.second, note.language));
  figure.words = figure.nouns;
  merge(figure.words,
        stems_of_name(count.target + ' ' + count.measure + ' ' + count.match.value_or(""), note.language));
  for (const CueMatch& match : read_sentence(replace_all(count.name, "_", " ")).cues) {
    figure.noun_cues.push_back(match.cue);
  }
  return figure;
}

}  // namespace

Sheet::Sheet(const Note& note) : note_(&note) {
  for (const DeclaredCount& count : note.front_matter.counts) figures_.push_back(figure_of(note, count));
  for (size_t i = 0; i < note.sentences.size(); ++i) {
    const Stance& stance = note.sentences[i].stance;
    if (!stance.example && !stance.superseded)
      std::ranges::move(read_figures(note, i), std::back_inserter(figures_));
  }
  // Other tools' keys may stand before the declarations.
  std::ranges::stable_sort(figures_, {}, [](const Figure& figure) { return figure.span.begin; });
}

size_t Sheet::from(size_t offset) const {
  const auto end_of = [](const Figure& figure) { return figure.span.end; };
  return static_cast<size_t>(std::ranges::upper_bound(figures_, offset, {}, end_of) - figures_.begin());
}

const Sentence* Sheet::sentence_of(const Figure& figure) const {
  return figure.sentence ? &note_->sentences[*figure.sentence] : nullptr;
}

}  // namespace carry::read
