#include "carry/text/stems.hpp"

#include "carry/base/text.hpp"
#include "carry/text/words.hpp"

namespace carry {
namespace {

enum class Letters { none, spaced, hiragana, unspaced };

Letters next_letters(std::string_view text, size_t& offset) {
  if (is_ascii(text[offset])) return is_alphanumeric(text[offset++]) ? Letters::spaced : Letters::none;
  const char32_t c = next_code_point(text, offset);
  if (!is_word_character(c)) return Letters::none;
  if (c >= 0x3041 && c <= 0x309F) return Letters::hiragana;
  return c >= 0x3005 && c <= 0xD7AF ? Letters::unspaced : Letters::spaced;
}

}  // namespace

bool starts_hump(std::string_view text, size_t at) {
  if (at == 0 || !is_upper(text[at])) return false;
  const bool follows_acronym =
      is_upper(text[at - 1]) && at + 2 < text.size() && is_lower(text[at + 1]) && is_lower(text[at + 2]);
  return is_lower(text[at - 1]) || follows_acronym;
}

void add_words_in(std::string_view text, std::vector<std::string_view>& words) {
  size_t word_begin = 0;
  size_t previous_begin = 0;
  Letters previous = Letters::none;
  for (size_t offset = 0; offset < text.size();) {
    const size_t begin = offset;
    const Letters letters = next_letters(text, offset);
    if (previous == Letters::spaced && (letters != Letters::spaced || starts_hump(text, begin))) {
      words.push_back(text.substr(word_begin, begin - word_begin));
      word_begin = begin;
    }
    if (previous != Letters::spaced) word_begin = begin;
    if (previous == Letters::unspaced && letters == Letters::unspaced)
      words.push_back(text.substr(previous_begin, offset - previous_begin));
    previous = letters;
    previous_begin = begin;
  }
  if (previous == Letters::spaced) words.push_back(text.substr(word_begin));
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  add_words_in(text, words);
  return words;
}

std::vector<std::string> stems_in(std::string_view text, std::string_view language) {
  std::vector<std::string> stems;
  for (const auto word : words_in(text)) stems.push_back(stem_of(folded(word), language));
  return sorted_set(std::move(stems));
}

}  // namespace carry
