#include "carry/text/terms.hpp"

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/text/words.hpp"

namespace carry {
namespace {

enum class Letters { none, spaced, hiragana, unspaced };

Letters letters_of(char32_t c) {
  if (c < 0x80) return is_alphanumeric(static_cast<char>(c)) ? Letters::spaced : Letters::none;
  if (!is_word_character(c)) return Letters::none;
  if (c >= 0x3041 && c <= 0x309F) return Letters::hiragana;
  return c >= 0x3005 && c <= 0xD7AF ? Letters::unspaced : Letters::spaced;
}

// Between "push" and "Changes", and between "PDF" and "Renderer".
bool starts_hump(std::string_view text, size_t at) {
  if (!is_upper(text[at])) return false;
  const bool follows_acronym =
      is_upper(text[at - 1]) && at + 2 < text.size() && is_lower(text[at + 1]) && is_lower(text[at + 2]);
  return is_lower(text[at - 1]) || follows_acronym;
}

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

Terms sorted_set(Terms terms) {
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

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
  size_t word_begin = 0;
  size_t previous_begin = 0;
  Letters previous = Letters::none;
  std::string_view last_word;
  const auto end_word = [&](size_t end) {
    const auto word = text.substr(word_begin, end - word_begin);
    // A lone capital tells "Schedule C" from "Schedule D".
    if (word.size() == 1 && is_upper(word[0]) && last_word.size() > 2 && word != "I") {
      add_word(fmt::format("{}_{}", word, last_word), terms);
    }
    add_word(word, terms);
    last_word = word;
  };
  for (size_t offset = 0; offset < text.size();) {
    const size_t begin = offset;
    const Letters letters = letters_of(next_code_point(text, offset));
    if (previous == Letters::spaced && (letters != Letters::spaced || starts_hump(text, begin))) {
      end_word(begin);
      word_begin = begin;
    }
    if (previous != Letters::spaced) word_begin = begin;
    // Without spaces to show words, each pair of characters stands for one.
    if (previous == Letters::unspaced && letters == Letters::unspaced)
      add_word(text.substr(previous_begin, offset - previous_begin), terms);
    previous = letters;
    previous_begin = begin;
  }
  if (previous == Letters::spaced) end_word(text.size());
}

Terms Vocabulary::terms_of(std::string_view text) {
  Terms terms;
  add_terms(text, terms);
  return terms;
}

}  // namespace carry
