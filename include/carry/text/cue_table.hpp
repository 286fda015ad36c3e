#pragma once

#include <array>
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

  /// Calls `visit(cue, rest)` for each phrase that starts with the word; `rest` is its other words.
  template <typename Visit>
  void for_each_starting(std::string_view word, Visit visit) const {
    const auto visit_key = [&](uint64_t key) {
      for (const Phrase* phrase = first_with(key); phrase != nullptr; phrase = phrase->next) {
        if (phrase->key == key) visit(phrase->cue, phrase->rest);
      }
    };
    visit_key(stable_hash(word));
    for (const size_t size : prefix_sizes_) {
      if (size <= word.size()) visit_key(~stable_hash(word.substr(0, size)));
    }
  }

  bool has_first_word(std::string_view word) const {
    return first_with(stable_hash(word)) != nullptr || first_with(~stable_hash(word)) != nullptr;
  }

 private:
  struct Phrase {
    uint64_t key = 0;  // inverted where the first word is a prefix
    Cue cue{};
    std::string_view rest;
    Phrase* next = nullptr;  // in its bucket
  };

  const Phrase* first_with(uint64_t key) const;

  void load(std::string_view language);

  void add(Cue cue, std::string_view phrase);

  std::deque<Phrase> phrases_;
  // Every run builds the table, and chaining is much quicker to build than a sorted list.
  std::array<Phrase*, 2048> buckets_{};
  std::vector<size_t> prefix_sizes_;
  std::deque<std::string> respelled_;
};

// A language's `marker` line, read without loading its whole table.
std::string_view markers_of(std::string_view language);

}  // namespace carry
