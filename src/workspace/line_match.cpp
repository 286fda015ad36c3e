#include "carry/workspace/line_match.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <unordered_map>

#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"
#include "carry/text/words.hpp"

namespace carry::workspace {
namespace {

using WordSet = std::vector<uint64_t>;

uint64_t hash_without_spaces(std::string_view line) {
  uint64_t hash = 0;
  for (const char c : line) {
    if (!is_space(c)) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U + 1;
  }
  return hash;
}

// A small word counts where it is part of a name: it alone tells `a.csv` from `b.csv`.
WordSet words_of_line(std::string_view line) {
  constexpr size_t most_bytes = 2000;
  line = line.substr(0, most_bytes);
  WordSet words;
  for (const std::string_view word : words_in(line)) {
    const auto rest = line.substr(static_cast<size_t>(word.data() - line.data()) + word.size());
    const bool is_in_name = rest.size() > 1 && contains("./_", rest.substr(0, 1)) && is_alphanumeric(rest[1]);
    const std::string lower = folded(word);
    const bool is_small = word.size() <= 2 || word_has("function_word"_cue, lower, "en");
    if (!is_small || is_in_name || is_digit(word.front())) words.push_back(stable_hash(stem_of(lower)));
  }
  return sorted_set(std::move(words));
}

class RewordingIndex {
 public:
  void add(uint32_t number, std::string_view line) {
    constexpr size_t most_lines_per_word = 32;
    const WordSet words = words_of_line(line);
    sizes_[number] = words.size();
    for (const uint64_t word : words) {
      if (auto& lines = lines_with_[word]; lines.size() < most_lines_per_word) lines.push_back(number);
    }
  }

  /// The line that shares at least half of the words, or holds them all, as it does before it is wrapped
  /// anew. The nearest to `near` among equals; 0 if none.
  uint32_t best_for(std::string_view line, uint32_t near) const {
    constexpr size_t least_words_of_part = 3;
    constexpr double enough = 0.5;
    const WordSet words = words_of_line(line);
    std::unordered_map<uint32_t, size_t> shared;
    for (const uint64_t word : words) {
      const auto found = lines_with_.find(word);
      if (found == lines_with_.end()) continue;
      for (const uint32_t number : found->second) ++shared[number];
    }
    std::tuple<double, int64_t, uint32_t> best{enough, INT64_MIN, 0};
    for (const auto& [number, count] : shared) {
      const double dice = likeness(count, words.size(), sizes_.at(number));
      const bool is_part = count == words.size() && count >= least_words_of_part;
      if (count >= 2 || words.size() <= 2)
        best = std::max(best,
                        {is_part ? std::max(dice, enough) : dice, -std::abs(int64_t{number} - near), number});
    }
    return std::get<2>(best);
  }

 private:
  std::unordered_map<uint64_t, std::vector<uint32_t>> lines_with_;
  std::unordered_map<uint32_t, size_t> sizes_;
};

}  // namespace

std::vector<LineSource> match_lines(const std::vector<std::string_view>& newer,
                                    const std::vector<std::string_view>& older) {
  std::unordered_map<uint64_t, std::vector<uint32_t>> unused;
  for (auto number = static_cast<uint32_t>(older.size()); number > 0; --number) {
    unused[hash_without_spaces(older[number - 1])].push_back(number);
  }
  std::vector<LineSource> sources(newer.size());
  for (size_t i = 0; i < newer.size(); ++i) {
    const auto found = unused.find(hash_without_spaces(newer[i]));
    if (found == unused.end() || found->second.empty()) continue;
    sources[i] = {found->second.back(), true};
    found->second.pop_back();
  }
  std::vector<uint32_t> dropped;
  for (const auto& [hash, numbers] : unused) dropped.insert(dropped.end(), numbers.begin(), numbers.end());
  if (dropped.empty()) return sources;
  std::ranges::sort(dropped);
  RewordingIndex index;
  for (const uint32_t number : dropped) index.add(number, older[number - 1]);
  for (size_t i = 0; i < newer.size(); ++i) {
    if (sources[i].line == 0) sources[i].line = index.best_for(newer[i], static_cast<uint32_t>(i + 1));
  }
  return sources;
}

}  // namespace carry::workspace
