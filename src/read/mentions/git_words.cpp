#include "carry/read/git_words.hpp"

#include <algorithm>
#include <array>

namespace carry::read {
namespace {

constexpr size_t most_skipped_tokens = 5;
constexpr size_t longest_bracket = 24;  // in tokens

bool is_skippable(const Sentence& sentence, size_t token) {
  const Token& word = sentence.tokens[token];
  if (word.type == Token::Type::mark) return !is_one_of(word.text, "; . ) ， 。 ； ） ·");
  return sentence.covers("git_filler"_cue, token);
}

}  // namespace

bool is_trunk_name(std::string_view branch) {
  for (const std::string_view remote : {"origin/", "upstream/"}) {
    if (branch.starts_with(remote)) branch.remove_prefix(remote.size());
  }
  return branch == "main" || branch == "master" || branch == "trunk";
}

bool is_lasting_name(std::string_view branch) {
  if (branch.starts_with("origin/")) branch.remove_prefix(branch.find('/') + 1);
  return is_trunk_name(branch) ||
         is_one_of(branch,
                   "develop development dev staging production prod next stable release alpha beta canary");
}

bool is_fenced(const Note& note, const Sentence& sentence) {
  return note.block_of(sentence).type == Block::Type::code_line;
}

bool is_fenced_command(const Note& note, const Sentence& sentence) {
  return is_fenced(note, sentence) && !sentence.tokens.empty() &&
         is_one_of(sentence.tokens.front().text, "$ % git gh glab cd echo");
}

bool is_asserted(const Token& token) {
  return !token.stance.hedged && !token.stance.example && !token.stance.past && !token.quoted;
}

bool is_conditional(const Sentence& sentence, size_t token) {
  constexpr size_t reach = 10;
  for (size_t i = token;
       i > 0 && token - i < reach && sentence.tokens[i - 1].clause == sentence.tokens[token].clause; --i) {
    if (sentence.ending_before("git_condition"_cue, i) != nullptr ||
        sentence.ending_before("git_instruction"_cue, i) != nullptr)
      return true;
    if (sentence.tokens[i - 1].text == ",") break;
  }
  return false;
}

bool is_denied(const Sentence& sentence, size_t token) {
  constexpr size_t reach = 4;
  if (!sentence.tokens[token].negated) return false;
  for (size_t i = token; i > 0 && token - i < reach && sentence.tokens[i - 1].text != ","; --i) {
    if (sentence.ending_before("negation"_cue, i) != nullptr) return true;
  }
  // A phrase that holds its own negation is not negated again by it.
  const CueMatch* const after = sentence.find("negation_after"_cue, token, token + reach + 1);
  const auto holds_it = [&](Cue cue) { return sentence.covers(cue, after->first); };
  return after != nullptr &&
         std::ranges::none_of(std::array{"git_unmerged"_cue, "git_unpushed"_cue, "git_uncommitted"_cue},
                              holds_it);
}

const CueMatch* cue_before(const Sentence& sentence, size_t token, Cue cue) {
  for (size_t i = token; i > 0 && token - i <= most_skipped_tokens; --i) {
    if (const auto* const match = sentence.ending_before(cue, i)) return match;
    if (!is_skippable(sentence, i - 1)) break;
  }
  return nullptr;
}

const CueMatch* cue_after(const Sentence& sentence, size_t token, Cue cue) {
  for (size_t i = token; i < sentence.tokens.size() && i - token <= most_skipped_tokens; ++i) {
    if (const auto* const match = sentence.starting_at(cue, i)) return match;
    if (!is_skippable(sentence, i)) break;
  }
  return nullptr;
}

bool has_cue_near(const Sentence& sentence, size_t token, Cue cue, size_t reach) {
  return sentence.find(cue, token - std::min(token, reach), token + reach + 1) != nullptr;
}

size_t words_between(const Sentence& sentence, size_t from, size_t to) {
  constexpr size_t far = 64;
  if (to > from + far) return far;
  size_t words = 0;
  for (size_t i = from; i < to; ++i) words += sentence.tokens[i].type != Token::Type::mark ? 1 : 0;
  return words;
}

size_t past_brackets(const Sentence& sentence, size_t token) {
  const auto& tokens = sentence.tokens;
  size_t depth = 0;
  for (size_t i = token; i < std::min(tokens.size(), token + longest_bracket); ++i) {
    if (is_one_of(tokens[i].text, "( （ [")) ++depth;
    if (depth == 0) break;
    if (is_one_of(tokens[i].text, ") ） ]") && --depth == 0) return i + 1;
  }
  return token;
}

bool are_listed(const Sentence& sentence, size_t left, size_t right) {
  const auto& tokens = sentence.tokens;
  // In "merged #40 and #41 is open", the second name starts a statement of its own.
  if (right > left + longest_bracket || tokens[left].cell != tokens[right].cell ||
      sentence.starting_at("git_singular_verb"_cue, past_brackets(sentence, right + 1)) != nullptr)
    return false;
  bool has_and = false;
  for (size_t i = left + 1; i < right; i = std::max(i + 1, past_brackets(sentence, i))) {
    const bool is_and = sentence.covers("git_and"_cue, i);
    const bool is_title = past_brackets(sentence, i) > i || tokens[i].quoted ||
                          is_one_of(tokens[i].text, "\" “ ”") || tokens[i].type == Token::Type::link;
    const bool repeats_noun = has_and && sentence.covers("git_request"_cue, i);
    if (past_brackets(sentence, i) > right ||
        (!is_and && !is_title && !repeats_noun && !is_one_of(tokens[i].text, ", 、 ·")))
      return false;
    has_and = has_and || is_and;
  }
  return true;
}

const Sentence* introduction_of(const Note& note, const Sentence& sentence) {
  const Block& block = note.block_of(sentence);
  return block.parent ? note.last_sentence(block.parent) : note.first_sentence(block.heading);
}

Span span_of(const Sentence& sentence, const CueMatch& match) {
  return {sentence.tokens[match.first].span.begin, sentence.tokens[match.last - 1].span.end};
}

}  // namespace carry::read
