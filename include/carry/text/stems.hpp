#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// How text becomes words and stems, and how two sets of them are compared.
namespace carry {

/// Whether a new word of a name starts at a byte: in "push|Changes" and in "PDF|Renderer".
bool starts_hump(std::string_view text, size_t at);

/// The words of prose or of a name, as written: "pdf_renderer.pushChanges" has four. Digits belong to their
/// word. In Chinese, Japanese and Korean, each pair of neighbouring characters stands for a word.
std::vector<std::string_view> words_in(std::string_view text);

/// The stems of all those words, as a set.
std::vector<std::string> stems_in(std::string_view text, std::string_view language = "en");

/// A rough stem as a number, for text in bulk: a word's first letters, less a common English ending. It needs
/// no language, allocates nothing for ASCII, and may be made on any thread. 0 is no key.
using WordKey = uint32_t;
WordKey word_key(std::string_view word);
/// One key for "Phase 3", "T-104" or "Schedule C"; 0 unless the second word is a number or a capital.
WordKey numbered_key(std::string_view word, std::string_view next);
/// Adds the keys of both sorts for all the words of a text.
void add_word_keys(std::string_view text, std::vector<WordKey>& keys);

/// Sorted and without repeats, which is what the functions below mean by a set.
template <typename T>
std::vector<T> sorted_set(std::vector<T> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

template <typename T>
size_t shared_count(const std::vector<T>& left, const std::vector<T>& right) {
  return static_cast<size_t>(
      std::ranges::count_if(left, [&](const T& value) { return std::ranges::binary_search(right, value); }));
}

/// The share of `part` that `whole` holds; 0 if `part` is empty.
template <typename T>
double coverage(const std::vector<T>& part, const std::vector<T>& whole) {
  return part.empty() ? 0 : static_cast<double>(shared_count(part, whole)) / static_cast<double>(part.size());
}

/// Dice's coefficient: 1 for equal sets, 0 for sets that share nothing.
constexpr double likeness(size_t shared, size_t left_size, size_t right_size) {
  return shared == 0 ? 0 : 2 * static_cast<double>(shared) / static_cast<double>(left_size + right_size);
}

template <typename T>
double likeness(const std::vector<T>& left, const std::vector<T>& right) {
  return likeness(shared_count(left, right), left.size(), right.size());
}

}  // namespace carry
