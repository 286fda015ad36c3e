#include "carry/read/qualifiers.hpp"

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/read/path.hpp"
#include "carry/text/stems.hpp"
#include "carry/text/words.hpp"

namespace carry::read {
namespace {

bool names_a_place(const Token& token) {
  return token.type == Token::Type::link || token.in_link ||
         (!contains(token.text, "::") && !is_digit(token.text[0]) && read_path(token).has_value());
}

/// `TestRetry`, `test_retry`, `a.py::TestRetry`.
bool is_identifier(const Token& token) {
  if (contains(token.text, " ")) return false;
  if (contains(token.text, "::")) return true;
  const bool has_parts = !contains(token.text, "-") && words_in(token.text).size() > 1;
  return has_parts && (token.type == Token::Type::code || token.text.starts_with("Test"));
}

bool says_nothing(const Sentence& sentence, size_t token) {
  if (sentence.covers("negation"_cue, token)) return false;
  return sentence.tokens[token].type == Token::Type::mark ||
         std::ranges::any_of(std::array{"figure_filler"_cue, "figure_stop"_cue, "count_link"_cue,
                                        "figure_total"_cue, "figure_article"_cue, "figure_or_more"_cue},
                             [&](Cue cue) { return sentence.covers(cue, token); });
}

void add_qualifiers(const Note& note, const Sentence& sentence, Tokens tokens, bool is_before,
                    std::vector<Qualifier>& qualifiers) {
  for (size_t i = tokens.first; i < tokens.last; ++i) {
    const Token& token = sentence.tokens[i];
    if (says_nothing(sentence, i) || names_a_place(token)) continue;
    qualifiers.push_back(
        {&sentence, i, stems_of(note, sentence, {i, i + 1}), is_before, is_identifier(token)});
  }
}

/// "The parser has 3 tests", "the retry suite in `a.py` has 3 tests".
bool is_followed_by_its_things(const Qualifier& qualifier, const Figure& figure) {
  const Sentence& sentence = *qualifier.sentence;
  const size_t next = qualifier.token + 1;
  if (sentence.tokens[next].type == Token::Type::word && sentence.covers("figure_stop"_cue, next) &&
      names_a_place(sentence.tokens[std::min(next + 1, figure.tokens.first)]) &&
      sentence.find("count_has"_cue, next, figure.tokens.first) != nullptr)
    return true;
  for (size_t i = next; i < figure.tokens.first && says_nothing(sentence, i); ++i) {
    if (sentence.covers("count_has"_cue, i)) return true;
  }
  return false;
}

/// "failed", "untested", "legacy": a word that picks some things out, where a noun would only name their
/// sort.
bool picks_some(const Qualifier& qualifier) {
  const std::string& word = qualifier.word().folded;
  return word.ends_with("ed") || word.starts_with("non-") ||
         std::ranges::any_of(std::array{"count_good"_cue, "count_bad"_cue, "count_open"_cue,
                                        "count_skipped"_cue, "count_some"_cue, "negation"_cue},
                             [&](Cue cue) { return qualifier.has(cue); });
}

/// "3 rows have 2 reviewers": the rest of what is said belongs to the next figure's words.
bool runs_into_a_figure(const Figure& figure, const Sentence& sentence) {
  const size_t end = figure.stretch.last;
  return end < sentence.tokens.size() && end > figure.tokens.last && is_digit(sentence.tokens[end].text[0]) &&
         sentence.tokens[end].clause == sentence.tokens[end - 1].clause &&
         (sentence.covers("count_has"_cue, end - 1) || sentence.covers("count_restricting"_cue, end - 1) ||
          sentence.covers("figure_less_than"_cue, end - 1));
}

}  // namespace

State state_of(const Figure& figure, const Note& note) {
  const auto& tokens = note.sentences[figure.sentence.value_or(0)].tokens;
  const bool is_negated = std::any_of(tokens.begin() + static_cast<std::ptrdiff_t>(figure.stretch.first),
                                      tokens.begin() + static_cast<std::ptrdiff_t>(figure.stretch.last),
                                      [](const Token& token) { return token.negated; });
  for (const bool among_nouns : {true, false}) {
    const auto says = [&](Cue cue) { return among_nouns ? figure.is(cue) : figure.mentions(cue); };
    if (says("count_bad"_cue)) return State::bad;
    if (says("count_open"_cue)) return State::open;
    if (says("count_good"_cue)) return is_negated ? State::open : State::good;
  }
  return State::any;
}

bool Qualifier::has(Cue cue) const {
  if (sentence->covers(cue, token)) return true;
  const std::string& text = word().folded;
  return (word().type == Token::Type::code || text.find_first_of("-_") != std::string::npos) &&
         std::ranges::any_of(words_in(text),
                             [&](std::string_view part) { return word_has(cue, part, "en"); });
}

std::vector<Qualifier> qualifiers_of(const Figure& figure, const Note& note) {
  const Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  const size_t cell = sentence.tokens[figure.tokens.first].cell;
  std::vector<Qualifier> qualifiers;
  const Sentence* header = note.first_sentence(note.block_of(sentence).header);
  if (header != nullptr && figure.phrase.size() == 0) {
    if (cell > 0) add_qualifiers(note, sentence, tokens_of_cell(sentence, 0), false, qualifiers);
    const Tokens column = tokens_of_cell(*header, cell);
    if (header->starting_at("figure_value_column"_cue, column.first) == nullptr)
      add_qualifiers(note, *header, column, false, qualifiers);
  }
  const size_t first_own = qualifiers.size();
  const bool has_label = figure.label.size() > 0;
  add_qualifiers(note, sentence, {figure.stretch.first, has_label ? figure.label.last : figure.opening},
                 !has_label, qualifiers);
  for (size_t i = first_own; i < qualifiers.size() && !has_label; ++i)
    qualifiers[i].owns |= is_followed_by_its_things(qualifiers[i], figure);
  add_qualifiers(note, sentence, {figure.tokens.first, figure.stretch.last}, false, qualifiers);
  std::erase_if(qualifiers, [&](const Qualifier& qualifier) {
    const Span span = qualifier.word().span;
    const bool is_adjective = figure.tokens.size() == 0 || qualifier.word().type == Token::Type::code;
    const bool is_unit = qualifier.token + 1 == figure.tokens.last && !figure.unit.empty();
    return qualifier.sentence == &sentence && !is_adjective &&
           (is_unit || span.overlaps(figure.first.span) || span.overlaps(figure.second.span));
  });
  return qualifiers;
}

std::optional<std::string> owner_named_by(const Figure& figure, const Note& note) {
  for (const Qualifier& qualifier : qualifiers_of(figure, note)) {
    const Token& word = qualifier.word();
    const bool is_type =
        word.type == Token::Type::code && is_upper(word.text[0]) && !contains(word.text, " ");
    if (is_type || is_identifier(word)) return word.text.substr(word.text.rfind(':') + 1);
  }
  return std::nullopt;
}

bool Meaning::is_noun(const Qualifier& qualifier) const {
  return shared(qualifier.stems, names) > 0 ||
         std::ranges::any_of(nouns, [&](Cue cue) { return qualifier.has(cue); });
}

Leftovers leftovers_of(const std::vector<Qualifier>& qualifiers, const Figure& figure, const Note& note,
                       const Meaning& meaning) {
  const Sentence& sentence = note.sentences[figure.sentence.value_or(0)];
  // What is said of "all 3 files" or "the 120-line file" takes nothing from their number.
  const bool is_of_all =
      (figure.tokens.size() == 0 || sentence.ending_before("count_all"_cue, figure.opening) != nullptr) &&
      sentence.find("count_restricting"_cue, figure.tokens.last, figure.stretch.last) == nullptr;
  // These languages have no word order that tells a modifier from what is said of a noun.
  const bool has_order = !is_one_of(note.language, "ja ko zh");
  Leftovers left{.is_narrowed = runs_into_a_figure(figure, sentence)};
  for (const Qualifier& qualifier : qualifiers) {
    const bool is_name =
        shared(qualifier.stems, meaning.names) == std::max<size_t>(1, qualifier.stems.size());
    const bool is_implied = shared(qualifier.stems, meaning.implied_words) > 0 ||
                            std::ranges::any_of(meaning.implied, [&](Cue cue) { return qualifier.has(cue); });
    if (!is_name && is_identifier(qualifier.word()) && !is_implied) {
      left.has_owner = true;
    } else if (meaning.is_noun(qualifier)) {
      left.has_noun |= !qualifier.is_before || !has_order;
      left.is_named |= is_name && !qualifier.is_before;
    } else if (is_implied) {
      continue;
    } else if (qualifier.is_before || !has_order || (left.has_noun && is_of_all)) {
      left.has_owner |= qualifier.owns;
      ++left.others;
    } else if (left.has_noun || picks_some(qualifier)) {
      left.is_narrowed = true;
    } else {
      ++left.modifiers;
    }
  }
  return left;
}

Leftovers leftovers_of(const Figure& figure, const Note& note, const Meaning& meaning) {
  return leftovers_of(qualifiers_of(figure, note), figure, note, meaning);
}

}  // namespace carry::read
