#pragma once

#include <algorithm>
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
void add_words_in(std::string_view text, std::vector<std::string_view>& words);

/// The stems of all those words, as a set.
std::vector<std::string> stems_in(std::string_view text, std::string_view language = "en");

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
