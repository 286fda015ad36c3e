#pragma once

#include <string_view>
#include <vector>

#include "carry/read/sentence.hpp"
#include "carry/text/scan.hpp"

namespace carry::read {

/// Appends the words and marks of a stretch of text. Chinese and Japanese stay in whole runs.
void tokenise(std::string_view text, Span span, std::vector<Token>& tokens);

Token make_token(Token::Type type, Span span, std::string text);

inline bool is_mark(const Token& token, std::string_view marks) {
  return token.type == Token::Type::mark && is_one_of(token.text, marks);
}

}  // namespace carry::read
