#include "carry/text/stems.hpp"

#include <array>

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

template <typename Visit>
void for_each_word(std::string_view text, Visit visit) {
  size_t word_begin = 0;
  size_t previous_begin = 0;
  Letters previous = Letters::none;
  for (size_t offset = 0; offset < text.size();) {
    const size_t begin = offset;
    const Letters letters = next_letters(text, offset);
    if (previous == Letters::spaced && (letters != Letters::spaced || starts_hump(text, begin))) {
      visit(text.substr(word_begin, begin - word_begin));
      word_begin = begin;
    }
    if (previous != Letters::spaced) word_begin = begin;
    if (previous == Letters::unspaced && letters == Letters::unspaced)
      visit(text.substr(previous_begin, offset - previous_begin));
    previous = letters;
    previous_begin = begin;
  }
  if (previous == Letters::spaced) visit(text.substr(word_begin));
}

// "caches", "cached" and "caching" all become "cach".
std::string_view without_ending(std::string_view word) {
  constexpr size_t shortest_root = 3;
  const auto drop = [&](std::string_view ending) {
    const bool fits = word.size() >= shortest_root + ending.size() && word.ends_with(ending);
    if (fits) word.remove_suffix(ending.size());
    return fits;
  };
  if (!word.ends_with("ss")) drop("s");
  if (drop("ing") || drop("ed")) {
    if (word.size() > shortest_root && word.back() == word[word.size() - 2] && word.back() != 's')
      word.remove_suffix(1);
  } else {
    drop("e");
  }
  if (!drop("i")) drop("y");
  return word;
}

WordKey key_of(uint64_t hash) {
  return std::max<WordKey>(static_cast<WordKey>(hash ^ (hash >> 32U)), 1);
}

}  // namespace

bool starts_hump(std::string_view text, size_t at) {
  if (at == 0 || !is_upper(text[at])) return false;
  const bool follows_acronym =
      is_upper(text[at - 1]) && at + 2 < text.size() && is_lower(text[at + 1]) && is_lower(text[at + 2]);
  return is_lower(text[at - 1]) || follows_acronym;
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for_each_word(text, [&](std::string_view word) { words.push_back(word); });
  return words;
}

std::vector<std::string> stems_in(std::string_view text, std::string_view language) {
  std::vector<std::string> stems;
  for (const auto word : words_in(text)) stems.push_back(stem_of(folded(word), language));
  return sorted_set(std::move(stems));
}

WordKey word_key(std::string_view word) {
  constexpr size_t stem_letters = 6;
  // Other languages inflect more, and an abbreviated commit hash has seven digits.
  constexpr size_t foreign_stem_letters = 5;
  constexpr size_t code_letters = 7;
  if (word.size() < 2) return 0;
  if (!std::ranges::all_of(word, is_ascii)) {
    const std::string lower = folded(word);
    size_t end = 0;
    for (size_t i = 0; i < foreign_stem_letters && end < lower.size(); ++i) next_code_point(lower, end);
    return key_of(stable_hash(std::string_view(lower).substr(0, end)));
  }
  std::array<char, 2 * stem_letters> letters{};
  const std::string_view lower(letters.data(), std::min(word.size(), letters.size()));
  bool has_digit = false;
  for (size_t i = 0; i < lower.size(); ++i) {
    letters[i] = is_upper(word[i]) ? static_cast<char>(word[i] - 'A' + 'a') : word[i];
    has_digit = has_digit || is_digit(word[i]);
  }
  return key_of(
      stable_hash(has_digit ? lower.substr(0, code_letters) : without_ending(lower).substr(0, stem_letters)));
}

WordKey numbered_key(std::string_view word, std::string_view next) {
  const bool is_capital = next.size() == 1 && is_upper(next[0]) && next != "I";
  if (word.empty() || (!is_capital && !is_digit(next[0]))) return 0;
  const auto plain = [](std::string_view number) {
    return number.substr(std::min(number.find_first_not_of('0'), number.size() - 1));
  };
  const uint64_t first =
      word.size() == 1 || is_digit(word[0]) ? stable_hash(ascii_lower(plain(word))) : word_key(word);
  return key_of(first * 31 + stable_hash(plain(next)));
}

void add_word_keys(std::string_view text, std::vector<WordKey>& keys) {
  std::string_view previous;
  for_each_word(text, [&](std::string_view word) {
    for (const WordKey key : {word_key(word), numbered_key(previous, word)}) {
      if (key != 0) keys.push_back(key);
    }
    previous = word;
  });
}

}  // namespace carry
