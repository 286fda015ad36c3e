#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "carry/base/span.hpp"

namespace carry {

enum class Script { other, han, hiragana, katakana, hangul, cyrillic };

Script script_of(char32_t code_point);
/// Of the first character.
Script script_of(std::string_view text);
constexpr bool is_unspaced(Script script) {
  return script == Script::han || script == Script::hiragana || script == Script::katakana;
}

enum class Scanned { word, link, mark };
using ScanVisitor = std::function<void(Scanned sort, Span span, std::string text)>;

/// Visits the words, addresses and marks of a stretch of text. Chinese and Japanese stay in whole runs.
void scan(std::string_view text, Span span, const ScanVisitor& visit);

/// A word as it is compared: in lower case and NFC, with straight apostrophes.
std::string comparable(std::string_view word);

}  // namespace carry
