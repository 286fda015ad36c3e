#include "read/phrases.hpp"

#include <algorithm>

#include "carry/read/code_words.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

bool is_finite_verb(const Sentence& sentence, size_t token) {
  return sentence.starting_at("present_verb"_cue, token) != nullptr ||
         sentence.starting_at("modal"_cue, token) != nullptr || is_past_verb(sentence, token);
}

// "and" joins two statements, and not two names, if each side has a verb and the second a subject too.
bool joins_statements(const Sentence& sentence, size_t joiner) {
  constexpr size_t longest_subject = 4;
  constexpr size_t reach_back = 24;
  const auto& tokens = sentence.tokens;
  size_t verb = joiner + 1;
  const size_t end = std::min(tokens.size(), joiner + 2 + longest_subject);
  while (verb < end && tokens[verb].type != Token::Type::mark && !is_finite_verb(sentence, verb)) ++verb;
  if (verb == joiner + 1 || verb == end || !is_finite_verb(sentence, verb)) return false;
  for (size_t i = joiner; i > 0 && joiner - i < reach_back && tokens[i - 1].clause == tokens[joiner].clause;
       --i) {
    if (is_finite_verb(sentence, i - 1)) return true;
  }
  return false;
}

}  // namespace

bool is_past_verb(const Sentence& sentence, size_t token) {
  constexpr size_t shortest_regular = 4;
  const Token& word = sentence.tokens[token];
  if (word.type != Token::Type::word) return false;
  const bool is_regular = word.folded.size() >= shortest_regular && word.folded.ends_with("ed") &&
                          !word.folded.ends_with("eed") && std::ranges::all_of(word.folded, is_lower);
  if (!is_regular && sentence.starting_at("past_verb"_cue, token) == nullptr) return false;
  if (sentence.covers("describing_participle"_cue, token)) return false;
  size_t before = token;
  while (before > 0 && sentence.covers("verb_adverb"_cue, before - 1)) --before;
  // "is validated" and "the audited pages" tell of the present.
  const Token& previous = token_at(sentence, before - 1);
  const bool is_counted =
      all_digits(previous.text) && token_at(sentence, token + 1).type == Token::Type::word;
  return !is_regular || (sentence.ending_before("before_participle"_cue, before) == nullptr && !is_counted);
}

bool starts_phrase(const Sentence& sentence, size_t token) {
  if (token == 0) return false;
  if (sentence.starting_at("remark_opener"_cue, token) != nullptr) return true;
  return sentence.starting_at("statement_joiner"_cue, token) != nullptr && joins_statements(sentence, token);
}

Range phrase_around(const Sentence& sentence, size_t token) {
  const auto& tokens = sentence.tokens;
  const auto is_start = [&](size_t i) {
    return tokens[i].clause != tokens[i - 1].clause || starts_phrase(sentence, i);
  };
  Range phrase{token, token + 1};
  while (phrase.begin > 0 && !is_start(phrase.begin)) --phrase.begin;
  while (phrase.end < tokens.size() && !is_start(phrase.end)) ++phrase.end;
  return phrase;
}

}  // namespace carry::read
