#include "read/tokens.hpp"

namespace carry::read {

Token make_token(Token::Type type, Span span, std::string text) {
  std::string lower = comparable(text);
  return {.type = type, .span = span, .text = std::move(text), .folded = std::move(lower)};
}

void tokenise(std::string_view text, Span span, std::vector<Token>& tokens) {
  scan(text, span, [&](Scanned sort, Span at, std::string written) {
    using enum Token::Type;
    const Token::Type type = sort == Scanned::word ? word : sort == Scanned::link ? link : mark;
    tokens.push_back(make_token(type, at, std::move(written)));
  });
}

}  // namespace carry::read
