#include "carry/read/sentence.hpp"

#include <algorithm>

namespace carry::read {
namespace {

constexpr size_t longest_cue = 12;  // in tokens

auto matches_from(const Sentence& sentence, size_t token) {
  if (token == 0) return sentence.cues.begin();
  return std::ranges::lower_bound(sentence.cues, token, {}, &CueMatch::first);
}

bool may_cover(const Sentence& sentence, Cue cue, size_t token) {
  return token < sentence.tokens.size() && (sentence.tokens[token].cue_bits & bit_of(cue)) != 0;
}

}  // namespace

const CueMatch* Sentence::find(Cue cue, size_t from, size_t to) const {
  for (auto match = matches_from(*this, from); match != cues.end() && match->first < to; ++match) {
    if (match->cue == cue) return &*match;
  }
  return nullptr;
}

const CueMatch* Sentence::find_in_clause(Cue cue, size_t clause) const {
  const auto first = std::ranges::lower_bound(tokens, clause, {}, &Token::clause);
  const auto last = std::ranges::upper_bound(tokens, clause, {}, &Token::clause);
  return find(cue, static_cast<size_t>(first - tokens.begin()), static_cast<size_t>(last - tokens.begin()));
}

const CueMatch* Sentence::starting_at(Cue cue, size_t token) const {
  if (!may_cover(*this, cue, token)) return nullptr;
  const CueMatch* longest = nullptr;
  for (auto match = matches_from(*this, token); match != cues.end() && match->first == token; ++match) {
    if (match->cue == cue && (longest == nullptr || match->last > longest->last)) longest = &*match;
  }
  return longest;
}

const CueMatch* Sentence::ending_before(Cue cue, size_t token) const {
  if (!may_cover(*this, cue, token - 1)) return nullptr;
  auto match = matches_from(*this, token - std::min(token, longest_cue));
  for (; match != cues.end() && match->first < token; ++match) {
    if (match->cue == cue && match->last == token) return &*match;
  }
  return nullptr;
}

bool Sentence::covers(Cue cue, size_t token) const {
  if (!may_cover(*this, cue, token)) return false;
  auto match = matches_from(*this, token - std::min(token, longest_cue));
  for (; match != cues.end() && match->first <= token; ++match) {
    if (match->cue == cue && match->last > token) return true;
  }
  return false;
}

}  // namespace carry::read
