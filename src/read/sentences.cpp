#include "read/sentences.hpp"

#include <algorithm>
#include <iterator>

#include "read/phrases.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

// Text that runs on without a full stop is cut here, so that work per sentence stays bounded.
constexpr size_t longest_sentence = 400;
constexpr size_t longest_aside = 80;

// Whether token `i` ends a sentence, were it outside brackets.
bool is_full_stop(const std::vector<Token>& tokens, size_t i, const Lexicon& lexicon) {
  if (is_mark(tokens[i], "。 ！ ？")) return true;
  if (!is_mark(tokens[i], ". ! ?") || i == 0 || i + 1 == tokens.size()) return false;
  if (tokens[i + 1].span.begin == tokens[i].span.end || is_mark(tokens[i - 1], ".")) return false;
  const Token& before = tokens[i - 1];
  const bool is_list_number = before.text.size() <= 2 && (i == 1 || is_mark(tokens[i - 2], ": ;"));
  return !is_list_number && !lexicon.has("abbreviation"_cue, before.folded);
}

// The index of the mark that closes the one at `open`; `open` itself if none does nearby.
size_t closing_mark(const std::vector<Token>& tokens, size_t open, std::string_view closers) {
  for (size_t i = open + 1; i < std::min(tokens.size(), open + longest_aside); ++i) {
    if (is_mark(tokens[i], closers)) return i;
  }
  return open;
}

void mark_quotations(std::vector<Token>& tokens) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!is_mark(tokens[i], "\" “ „ « 「")) continue;
    const size_t close = closing_mark(tokens, i, "\" ” “ » 」");
    for (++i; i < close; ++i) tokens[i].quoted = true;
    i = close;
  }
}

void number_clauses(Sentence& sentence, const Lexicon& lexicon) {
  auto& tokens = sentence.tokens;
  size_t clause = 0;
  for (size_t i = 1; i < tokens.size(); ++i) {
    const bool is_spaced_dash = is_mark(tokens[i - 1], "- –") &&
                                tokens[i - 1].span.end < tokens[i].span.begin &&
                                !is_digit(tokens[i].text.front());
    if (is_spaced_dash || is_mark(tokens[i - 1], "; ； — · |") || tokens[i].cell != tokens[i - 1].cell ||
        is_full_stop(tokens, i - 1, lexicon) || sentence.starting_at("contrast"_cue, i) != nullptr) {
      ++clause;
    }
    tokens[i].clause = clause;
  }
}

// A comma ends the scope of "not", but "no tests, docs or CI" runs on through short entries.
bool ends_negation(const Sentence& sentence, size_t i, bool takes_list) {
  const auto& tokens = sentence.tokens;
  if (is_mark(tokens[i], "( ) : （ ） ： →") || sentence.starting_at("subordinate"_cue, i) != nullptr ||
      starts_phrase(sentence, i))
    return true;
  if (!is_mark(tokens[i], ", ， 、")) return false;
  return !takes_list || sentence.find("alternative"_cue, i, i + 8) == nullptr;
}

void mark_negation(Sentence& sentence) {
  auto& tokens = sentence.tokens;
  for (const CueMatch& match : sentence.cues) {
    const size_t clause = tokens[match.first].clause;
    if (match.cue == "negation"_cue && !sentence.covers("not_negation"_cue, match.first)) {
      const bool takes_list = sentence.starting_at("negation_of_list"_cue, match.first) != nullptr;
      for (size_t i = match.last; i < tokens.size() && tokens[i].clause == clause; ++i) {
        if (ends_negation(sentence, i, takes_list)) break;
        tokens[i].negated = true;
      }
    } else if (match.cue == "negation_after"_cue) {
      for (size_t i = match.first; i-- > 0 && tokens[i].clause == clause;) {
        if (ends_negation(sentence, i, false)) break;
        tokens[i].negated = true;
      }
    }
  }
}

Sentence make_sentence(std::vector<Token> tokens, const Lexicon& lexicon) {
  const Span span{tokens.front().span.begin, tokens.back().span.end};
  Sentence sentence{.span = span, .tokens = std::move(tokens)};
  sentence.cues = lexicon.match(sentence.tokens);
  for (const CueMatch& match : sentence.cues) {
    for (size_t i = match.first; i < match.last; ++i) sentence.tokens[i].cue_bits |= bit_of(match.cue);
  }
  number_clauses(sentence, lexicon);
  mark_negation(sentence);
  return sentence;
}

}  // namespace

std::vector<Sentence> form_sentences(std::vector<Token> tokens, bool whole, const Lexicon& lexicon) {
  lexicon.segment(tokens);
  mark_quotations(tokens);
  std::vector<size_t> ends;
  size_t aside_end = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (is_mark(tokens[i], "( （")) aside_end = std::max(aside_end, closing_mark(tokens, i, ") ）"));
    const bool stops = !whole && i >= aside_end && !tokens[i].quoted && is_full_stop(tokens, i, lexicon);
    if (stops || i + 1 == tokens.size() || i + 1 - (ends.empty() ? 0 : ends.back()) == longest_sentence)
      ends.push_back(i + 1);
  }
  std::vector<Sentence> sentences;
  auto begin = std::make_move_iterator(tokens.begin());
  for (const size_t end : ends) {
    const auto last = std::make_move_iterator(tokens.begin() + static_cast<std::ptrdiff_t>(end));
    sentences.push_back(make_sentence({begin, last}, lexicon));
    begin = last;
  }
  return sentences;
}

}  // namespace carry::read
