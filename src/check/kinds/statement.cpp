// What a sentence says beyond its exact claims. "Fixed the race in `pool.py`" is not verified by the file's
// being there, so the sentence gets a claim of its own that nothing has checked.
#include <algorithm>
#include <span>

#include "carry/check/kind.hpp"
#include "carry/read/code_words.hpp"
#include "carry/read/echo.hpp"

namespace carry::check::statement_kind {
namespace {

constexpr std::string_view name = "statement";

using read::Token;
using Claims = std::span<const Checked* const>;

bool is_content(const Token& token) {
  return token.type != Token::Type::mark;
}

/// "Next steps:" and "**Uploader**" head other lines, and say nothing themselves.
bool is_only_a_title(const read::Note& note, const read::Sentence& sentence) {
  constexpr std::ptrdiff_t longest_title = 5;
  const auto& tokens = sentence.tokens;
  if (std::ranges::count_if(tokens, is_content) > longest_title) return false;
  return is_one_of(tokens.back().text, ": ：") ||
         (note.block_of(sentence).type == read::Block::Type::paragraph && is_content(tokens.back()) &&
          std::ranges::all_of(tokens, &Token::strong));
}

bool may_be_statement(const read::Note& note, const read::Sentence& sentence) {
  using enum read::Block::Type;
  const read::Block::Type type = note.block_of(sentence).type;
  return (type == paragraph || type == item || type == row) && is_in_force(sentence) &&
         std::ranges::any_of(sentence.tokens, is_content) && !is_only_a_title(note, sentence);
}

/// Whether the word only spells out the state of git that was checked. A claim that holds makes its line look
/// checked, so there it must be the very state that was found: "not merged" for `unmerged`.
bool names_state(const Finding& finding, const read::Sentence& sentence, size_t at) {
  if (sentence.covers("statement_around_state"_cue, at)) return true;
  if (finding.verdict != Verdict::holds) return sentence.covers("statement_of_state"_cue, at);
  const Token& token = sentence.tokens[at];
  return finding.reason == (token.negated ? "un" : "") + token.folded;
}

/// Whether a word outside the claim's own is part of what its check found out.
bool accounts_for(const Checked& checked, const read::Echo& found, const read::Sentence& sentence,
                  size_t at) {
  const Traits& traits = checked.traits();
  const Token& token = sentence.tokens[at];
  const Span span = checked.claim.span;
  if (traits.is_git_state && names_state(checked.finding, sentence, at)) return true;
  if (traits.is_finished_work && sentence.covers("creating"_cue, at)) return true;
  if (traits.is_path && (sentence.covers("removing"_cue, at) || sentence.covers("removed"_cue, at)))
    return checked.finding.reason == "absent";
  if (traits.is_count && read::token_at(sentence, at - 1).span.end == span.end) return true;  // Its noun.
  if (traits.is_value &&
      (sentence.covers("statement_of_value"_cue, at) || sentence.covers("value_changed"_cue, at)))
    return true;
  // After a name, even the name's own words say what it does: "`retry.py` retries".
  const bool names_only = traits.is_name || traits.is_finished_work;
  return names_only && token.span.begin > span.begin && token.type == Token::Type::word
             ? found.has(token)
             : found.has_like(token);
}

bool says_more_than(const read::Sentence& sentence, Claims claims) {
  if (claims.empty()) return true;
  std::vector<read::Echo> found(claims.size());
  for (size_t i = 0; i < claims.size(); ++i) found[i].add(claims[i]->finding.message);
  for (size_t at = 0; at < sentence.tokens.size(); ++at) {
    const Token& token = sentence.tokens[at];
    const auto holds_it = [&](const Checked* checked) {
      return checked->claim.span.begin < token.span.end && token.span.begin < checked->claim.span.end;
    };
    if (!is_content(token) || token.in_link || sentence.covers("statement_link"_cue, at) ||
        std::ranges::any_of(claims, holds_it))
      continue;
    size_t i = 0;
    while (i < claims.size() && !accounts_for(*claims[i], found[i], sentence, at)) ++i;
    if (i == claims.size()) return true;
  }
  return false;
}

class Statements : public Checker {
 public:
  using Checker::Checker;

  void conclude(std::vector<Checked>& checked) override {
    const read::Note& note = context().note;
    std::vector<size_t> unsettled;
    std::vector<const Checked*> within;
    auto next = checked.begin();
    for (size_t index = 0; index < note.sentences.size(); ++index) {
      const read::Sentence& sentence = note.sentences[index];
      for (; next != checked.end() && next->claim.span.begin < sentence.span.end; ++next)
        within.push_back(&*next);
      std::erase_if(within, [&](const Checked* each) { return each->claim.span.end <= sentence.span.begin; });
      if (may_be_statement(note, sentence) && says_more_than(sentence, within)) unsettled.push_back(index);
    }
    checked.reserve(checked.size() + unsettled.size());
    for (const size_t index : unsettled) checked.push_back(statement(index));
  }

 private:
  // It is added even when time has run out, since without it the sentence would look checked.
  Checked statement(size_t sentence) const {
    const Claim claim{.span = context().note.sentences[sentence].span, .sentence = sentence};
    const bool has_time = !context().repository.deadline().passed();
    return {new_id(name, claim, context()), name, claim,
            finding(Verdict::unknown, "unchecked", "no exact check covers all that this says"),
            has_time ? context().history.date(claim.span, claim.sentence).commit : git::Oid{}};
  }
};

}  // namespace

Kind describe() {
  return {.name = name, .traits = {.is_statement = true}, .start = with_checker<Statements>};
}

}  // namespace carry::check::statement_kind
