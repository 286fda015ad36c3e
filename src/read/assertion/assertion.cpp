#include "carry/read/assertion.hpp"

#include <algorithm>
#include <array>

#include "read/assertion/site.hpp"
#include "read/phrases.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

size_t first_token_of(const Sentence& sentence, Span span) {
  const auto found =
      std::ranges::find_if(sentence.tokens, [&](const Token& token) { return token.span.end > span.begin; });
  return found == sentence.tokens.end() ? 0 : static_cast<size_t>(found - sentence.tokens.begin());
}

}  // namespace

Range cell_of(const Sentence& row, size_t cell) {
  const auto start_of = [&](size_t column) {
    return static_cast<size_t>(std::ranges::lower_bound(row.tokens, column, {}, &Token::cell) -
                               row.tokens.begin());
  };
  return {start_of(cell), start_of(cell + 1)};
}

Site::Site(const Note& note, const Assertion& assertion)
    : note_(note),
      assertion_(assertion),
      matter_(assertion.matter),
      sentence_(note.sentences[assertion.sentence]),
      block_(note.block_of(sentence_)),
      words_(sentence_, assertion),
      at_(first_token_of(sentence_, assertion.span)),
      phrase_(phrase_around(sentence_, at_)) {
  // What stands before a colon is a label, and the statement proper starts after it.
  for (size_t i = phrase_.begin; i < at_; ++i) {
    if (is_mark(sentence_.tokens[i], ": ：")) phrase_.begin = i + 1;
  }
}

std::optional<Doubt> doubt_about(const Note& note, const Assertion& assertion) {
  if (note.sentences[assertion.sentence].tokens.empty()) return std::nullopt;
  const Site site(note, assertion);
  const MaybeDoubt own = doubt_in_sentence(site);
  return own ? own : doubt_in_surroundings(site);
}

std::string_view description_of(Doubt doubt) {
  constexpr std::array<std::string_view, 9> descriptions = {
      "be a quotation",          "be pasted output",        "give someone's word",
      "be a proposal",           "be a dated record",       "tell of the past",
      "speak of somewhere else", "be about a special case", "mean something else"};
  return descriptions.at(static_cast<size_t>(doubt));
}

}  // namespace carry::read
