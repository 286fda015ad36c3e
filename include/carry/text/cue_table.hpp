#pragma once

#include <array>
#include <bit>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "carry/text/cue.hpp"

namespace carry {

/// The phrases of one language, found by the hash of their first word.
class CueTable {
 public:
  static const CueTable& of(std::string_view language);
  explicit CueTable(std::string_view language);

  /// Calls `visit(cue, rest)` for each phrase that starts with the word; `rest` is its other words.
  template <typename Visit>
  void for_each_starting(std::string_view word, Visit visit) const {
    for_each_key(word, [&](uint64_t key) {
      for (const Phrase* phrase = first_with(key); phrase != nullptr; phrase = phrase->next) {
        if (phrase->key == key) visit(phrase->cue, phrase->rest);
      }
    });
  }

  /// Whether the word alone is one of the cue's phrases.
  bool has_word(Cue cue, std::string_view word) const;

  bool has_first_word(std::string_view word) const {
    return first_with(stable_hash(word)) != nullptr || first_with(~stable_hash(word)) != nullptr;
  }

 private:
  struct Phrase {
    uint64_t key = 0;  // inverted where the first word is a prefix
    Cue cue{};
    std::string_view rest;
    Phrase* next = nullptr;             // in its bucket
    const Phrase* next_word = nullptr;  // in its bucket of `words_`
  };

  static uint8_t initials_of(std::string_view word) {
    return word.size() < 2 ? 0 : static_cast<uint8_t>(word[0] * 31 + word[1]);
  }

  template <typename Visit>
  void for_each_key(std::string_view word, Visit visit) const {
    visit(stable_hash(word));
    for (uint64_t sizes = prefix_sizes_[initials_of(word)]; sizes != 0; sizes &= sizes - 1) {
      const auto size = static_cast<size_t>(std::countr_zero(sizes));
      if (size <= word.size()) visit(~stable_hash(word.substr(0, size)));
    }
  }

  const Phrase* first_with(uint64_t key) const {
    const Phrase* phrase = buckets_[key % buckets_.size()];
    while (phrase != nullptr && phrase->key != key) phrase = phrase->next;
    return phrase;
  }

  void add(Cue cue, std::string_view phrase);

  std::deque<Phrase> phrases_;
  // Every run builds the table, and chaining is much quicker to build than a sorted list.
  std::array<Phrase*, 8192> buckets_{};
  // The phrases of one word again, by key and cue, since hundreds of phrases start with "the" or "not".
  std::array<const Phrase*, 8192> words_{};
  std::array<uint64_t, 256> prefix_sizes_{};  // by `initials_of`, a bit for each size
  std::deque<std::string> respelled_;
};

// A language's `marker` line, read without loading its whole table.
std::string_view markers_of(std::string_view language);

}  // namespace carry
