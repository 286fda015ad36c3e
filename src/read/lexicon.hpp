#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/read/sentence.hpp"
#include "carry/text/cue_table.hpp"

namespace carry::read {

/// The cue tables that apply to one text: English, and those of the other languages found in it.
class Lexicon {
 public:
  /// English and one other language.
  explicit Lexicon(std::string_view language);
  static Lexicon detect(std::string_view text);

  /// The language that most of the text is in.
  const std::string& language() const { return language_; }
  std::vector<CueMatch> match(const std::vector<Token>& tokens) const;
  /// Whether a folded word is by itself a phrase of the cue.
  bool has(Cue cue, std::string_view word) const;
  /// Cuts runs of Chinese and Japanese at cue phrases and where the script changes.
  void segment(std::vector<Token>& tokens) const;

 private:
  void add(std::string_view language);
  size_t longest_phrase_at(std::string_view text) const;

  std::string language_;
  std::vector<const CueTable*> tables_;          // English first
  std::vector<const CueTable*> section_tables_;  // only their section titles apply
  const CueTable* latin_ = nullptr;  // another language whose small words can look like English cues
};

}  // namespace carry::read
