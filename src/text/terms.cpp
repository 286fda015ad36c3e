#include "carry/text/terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/text/words.hpp"

namespace carry {
namespace {

// Commits and file names shorten the words that notes write out.
std::string_view long_form(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 16> forms = {
      {{"auth", "authentication"},
       {"config", "configuration"},
       {"configs", "configuration"},
       {"db", "database"},
       {"deps", "dependencies"},
       {"doc", "documentation"},
       {"docs", "documentation"},
       {"env", "environment"},
       {"i18n", "internationalization"},
       {"a11y", "accessibility"},
       {"init", "initialize"},
       {"nav", "navigation"},
       {"perf", "performance"},
       {"postgres", "postgresql"},
       {"repo", "repository"},
       {"k8s", "kubernetes"}}};
  const auto* const found =
      std::ranges::find(forms, word, &std::pair<std::string_view, std::string_view>::first);
  return found != forms.end() ? found->second : word;
}

}  // namespace

bool set_has(const Terms& set, Term term) {
  return std::ranges::binary_search(set, term);
}

void Vocabulary::add_word(std::string_view word, Terms& terms) {
  constexpr size_t longest_word = 40;
  if (word.size() < 2 || word.size() > longest_word || (all_digits(word) && word.size() < 3)) return;
  const auto [entry, is_new] = by_word_.try_emplace(folded(word), filler);
  if (is_new && !word_has("filler"_cue, entry->first, language_)) {
    // Stemmers leave "exporter" and "export", or "authentication" and "authenticate", close but apart.
    constexpr size_t stem_bytes = 7;
    std::string stem = stem_of(long_form(entry->first), language_);
    if (is_ascii(stem.front())) {
      if (stem.size() > 5 && (stem.ends_with("er") || stem.ends_with("or"))) stem.resize(stem.size() - 2);
      if (stem.size() > 4 && stem.back() == 'e') stem.pop_back();
      stem.resize(std::min(stem.size(), stem_bytes));
    }
    entry->second = by_stem_.try_emplace(std::move(stem), static_cast<Term>(by_stem_.size())).first->second;
    common_.resize(by_stem_.size());
    if (word_has("common_word"_cue, entry->first, language_)) common_[entry->second] = true;
  }
  if (entry->second != filler) terms.push_back(entry->second);
}

void Vocabulary::add_terms(std::string_view text, Terms& terms) {
  std::string_view last_word;
  for (const auto word : words_in(text)) {
    // A lone capital tells "Schedule C" from "Schedule D".
    if (word.size() == 1 && is_upper(word[0]) && last_word.size() > 2 && word != "I")
      add_word(fmt::format("{}_{}", word, last_word), terms);
    add_word(word, terms);
    last_word = word;
  }
}

Terms Vocabulary::terms_of(std::string_view text) {
  Terms terms;
  add_terms(text, terms);
  return terms;
}

}  // namespace carry
