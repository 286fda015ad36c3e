#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "carry/text/stems.hpp"

namespace carry {

/// A word's stem, by which a note, a commit and a file name can be seen to speak of the same thing.
using Term = uint32_t;
/// In the order of the text, so that neighbours can be compared.
using Terms = std::vector<Term>;

bool set_has(const Terms& set, Term term);

/// Turns text into terms: splits names such as `pushChanges` and `pdf_renderer`, stems, and drops filler.
class Vocabulary {
 public:
  explicit Vocabulary(std::string language) : language_(std::move(language)) {}

  void add_terms(std::string_view text, Terms& terms);
  Terms terms_of(std::string_view text);
  /// Whether the word is one that any software task may use: "test", "page", "error".
  bool is_common(Term term) const { return common_[term]; }
  const std::string& language() const { return language_; }

 private:
  void add_word(std::string_view word, Terms& terms);

  static constexpr Term filler = UINT32_MAX;
  std::string language_;
  std::unordered_map<std::string, Term> by_word_;
  std::unordered_map<std::string, Term> by_stem_;
  std::vector<bool> common_;
};

}  // namespace carry
