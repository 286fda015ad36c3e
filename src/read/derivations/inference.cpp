#include "carry/read/inference.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/read/figure.hpp"

namespace carry::read::derivations {
namespace {

using BlockType = Block::Type;

constexpr size_t most_compared = 3;    ///< Sentences that make one premise by being alike.
constexpr size_t longest_opening = 3;  ///< Tokens, as in "Decision: so".
constexpr size_t purpose_reach = 5;    ///< Tokens from "so" to the "can" that makes it a purpose.

Span span_of(const Sentence& sentence, Tokens tokens) {
  while (tokens.last > tokens.first + 1 &&
         is_one_of(sentence.tokens[tokens.last - 1].text, ". , ; ! — – - 。"))
    --tokens.last;
  return {sentence.tokens[tokens.first].span.begin, sentence.tokens[tokens.last - 1].span.end};
}

/// "The importer has 2 defects. The exporter has 9."
bool are_parallel(const Note& note, size_t earlier, size_t later) {
  constexpr size_t most_tokens = 60;
  const Sentence& before = note.sentences[earlier];
  const Sentence& after = note.sentences[later];
  if (note.block_of(before).type != note.block_of(after).type ||
      before.tokens.size() + after.tokens.size() > most_tokens)
    return false;
  const auto first = read_figures(note, earlier);
  const auto second = read_figures(note, later);
  return first.size() == 1 && second.size() == 1 && first[0].unit == second[0].unit &&
         !first[0].nouns.empty() && (second[0].nouns.empty() || shared(first[0].nouns, second[0].nouns) > 0);
}

/// The sentence before, with those that it is compared to, or the whole list or table that a paragraph
/// follows.
std::optional<Span> premise_before(const Note& note, size_t index) {
  constexpr size_t longest_list = 12;
  if (index == 0) return std::nullopt;
  const Block& own = note.block_of(note.sentences[index]);
  const Block& above = note.block_of(note.sentences[index - 1]);
  if (own.type == BlockType::row || own.type == BlockType::heading || above.type == BlockType::heading)
    return std::nullopt;
  size_t first = index - 1;
  while (own.type == BlockType::paragraph && above.type != BlockType::paragraph && first > 0 &&
         index - first < longest_list && note.block_of(note.sentences[first - 1]).type == above.type) {
    --first;
  }
  while (first > 0 && index - first < most_compared && are_parallel(note, first - 1, first)) --first;
  return Span{note.sentences[first].span.begin, note.sentences[index - 1].span.end};
}

/// Whether only marks, "and" or a short label such as "Decision:" stand before a token.
bool is_opening(const Sentence& sentence, size_t token) {
  if (token > longest_opening) return false;
  for (size_t i = token; i > 0 && sentence.tokens[i - 1].text != ":"; --i) {
    if (sentence.tokens[i - 1].type != Token::Type::mark && !sentence.covers("figure_and"_cue, i - 1))
      return false;
  }
  return true;
}

/// The tokens of a cell, or of a sentence that is no row.
Tokens extent_of(const Sentence& sentence, size_t token) {
  const size_t cell = sentence.tokens[token].cell;
  const auto first = std::ranges::lower_bound(sentence.tokens, cell, {}, &Token::cell);
  const auto last = std::ranges::upper_bound(sentence.tokens, cell, {}, &Token::cell);
  return {static_cast<size_t>(first - sentence.tokens.begin()),
          static_cast<size_t>(last - sentence.tokens.begin())};
}

std::optional<Inference> inference_with_so(const Note& note, size_t index, const CueMatch& cue, size_t end) {
  const Sentence& sentence = note.sentences[index];
  if (sentence.covers("derived_not_so"_cue, cue.first) || cue.last >= end) return std::nullopt;
  if (cue.first > 0 && sentence.covers("derived_arrow"_cue, cue.first)) return std::nullopt;
  const size_t begin = extent_of(sentence, cue.first).first;
  // "The release therefore waits" draws on the sentence before, and "A, so B" on its own first part.
  const bool follows_break = cue.first > begin && (sentence.tokens[cue.first - 1].type == Token::Type::mark ||
                                                   sentence.covers("figure_and"_cue, cue.first - 1));
  const bool is_adverb = sentence.covers("derived_therefore"_cue, cue.first) && !follows_break;
  if (is_opening(sentence, cue.first) || is_adverb) {
    const auto premise = premise_before(note, index);
    if (!premise) return std::nullopt;
    return Inference{*premise, span_of(sentence, {0, end}), 0};
  }
  // "Add a cache so it loads faster" gives a purpose.
  const bool is_comma_less = !follows_break || sentence.tokens[cue.first - 1].text == ")";
  const bool is_purpose =
      is_comma_less && (sentence.tokens[cue.first].stance.work == Work::pending ||
                        sentence.find("derived_can"_cue, cue.last, cue.last + purpose_reach) != nullptr);
  if (cue.first == begin || is_purpose) return std::nullopt;
  return Inference{span_of(sentence, {begin, cue.first}), span_of(sentence, {cue.first, end}), cue.first};
}

/// The rest of the block, or the list, that "because:" leads into.
std::optional<Span> premise_after(const Note& note, size_t index) {
  constexpr size_t longest_list = 12;
  const size_t block = note.sentences[index].block;
  size_t last = index;
  while (last + 1 < note.sentences.size() && last - index < longest_list &&
         (note.block_of(note.sentences[last + 1]).parent == block ||
          (last == index && note.sentences[last + 1].block == block))) {
    ++last;
  }
  if (last == index) return std::nullopt;
  return Span{note.sentences[index + 1].span.begin, note.sentences[last].span.end};
}

std::optional<Inference> inference_with_because(const Note& note, size_t index, const CueMatch& cue) {
  const Sentence& sentence = note.sentences[index];
  if (cue.first > 0 && (cue.last == sentence.tokens.size() ||
                        (cue.last + 1 == sentence.tokens.size() && sentence.tokens.back().text == ":"))) {
    const auto premise =
        sentence.covers("derived_since"_cue, cue.first) ? std::nullopt : premise_after(note, index);
    if (!premise) return std::nullopt;
    return Inference{*premise, span_of(sentence, {0, cue.first}), 0};
  }
  const Tokens cell = extent_of(sentence, cue.first);
  if (cue.last >= cell.last) return std::nullopt;
  size_t end = cue.last;
  if (is_opening(sentence, cue.first)) {
    while (end < cell.last && !is_one_of(sentence.tokens[end].text, ", ，")) ++end;
    if (end == cue.last || end + 1 >= cell.last) return std::nullopt;
    return Inference{span_of(sentence, {cue.last, end}), span_of(sentence, {end + 1, cell.last}), end + 1};
  }
  // "Since" and "as" are reasons only at a sentence's start or after a comma.
  if (cue.first == cell.first ||
      (sentence.covers("derived_since"_cue, cue.first) && sentence.tokens[cue.first - 1].text != ","))
    return std::nullopt;
  while (end < cell.last && sentence.tokens[end].clause == sentence.tokens[cue.last].clause) ++end;
  size_t begin = cue.first - 1;
  while (begin > cell.first && sentence.tokens[begin - 1].clause == sentence.tokens[cue.first - 1].clause)
    --begin;
  return Inference{span_of(sentence, {cue.last, end}), span_of(sentence, {begin, cue.first}), begin};
}

}  // namespace

std::vector<Inference> inferences_in(const Note& note, size_t index) {
  constexpr size_t most_inferences = 4;
  const Sentence& sentence = note.sentences[index];
  std::vector<Inference> found;
  size_t next = 0;
  size_t tried = 0;
  for (const CueMatch& match : sentence.cues) {
    if ((match.cue != "derived_so"_cue && match.cue != "derived_because"_cue) || match.first < next) continue;
    // "As a result" and "because of that" begin like reasons.
    const CueMatch* so = sentence.starting_at("derived_so"_cue, match.first);
    const bool is_so = so != nullptr;
    const CueMatch& cue = is_so ? *so : *sentence.starting_at(match.cue, match.first);
    next = cue.last + 1;
    if (++tried > most_inferences) break;
    // "Given that, ..." points back.
    const bool is_bare = cue.last < sentence.tokens.size() && sentence.tokens[cue.last].text == ",";
    const auto inference = is_so || is_bare
                               ? inference_with_so(note, index, cue, extent_of(sentence, cue.first).last)
                               : inference_with_because(note, index, cue);
    if (!inference) continue;
    const Stance& stance = sentence.tokens[inference->token].stance;
    if (!stance.past && !stance.example && !stance.superseded) found.push_back(*inference);
  }
  return found;
}

}  // namespace carry::read::derivations
