#include "carry/read/echo.hpp"

#include <algorithm>
#include <utility>

#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"

namespace carry::read {
namespace {

bool differ_by_ending(std::string_view left, std::string_view right) {
  constexpr size_t shortest_root = 3;
  if (left.size() > right.size()) std::swap(left, right);
  const auto root = static_cast<size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  const auto is_ending = [&](std::string_view word) {
    return word.size() == root || is_one_of(word.substr(root), "s e es y ies d ed r rs er ers or ing .js js");
  };
  return root >= shortest_root && is_ending(left) && is_ending(right);
}

}  // namespace

void Echo::add(std::string_view text) {
  bool is_quoted = false;
  for (const std::string_view part : split(text, '"')) {
    if (std::exchange(is_quoted, !is_quoted)) continue;
    text_ += folded(part) + '\n';
    for (const std::string_view word : words_in(part)) words_.push_back(folded(word));
  }
}

bool Echo::has(const Token& token) const {
  return !token.folded.empty() && contains_word(text_, token.folded);
}

bool Echo::has_like(const Token& token) const {
  return has(token) || std::ranges::any_of(words_, [&](const std::string& word) {
           return differ_by_ending(word, token.folded);
         });
}

}  // namespace carry::read
