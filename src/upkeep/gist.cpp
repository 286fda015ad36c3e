#include "upkeep/gist.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "carry/read/note.hpp"

namespace carry::upkeep {
namespace {

constexpr std::array framing_cues = {"upkeep_filler"_cue, "guess"_cue,        "guess_label"_cue,
                                     "cause_label"_cue,   "cause_said"_cue,   "lesson_label"_cue,
                                     "rule_label"_cue,    "rule_opening"_cue, "prohibition"_cue};

// Unspaced scripts have no words to stem; pairs of neighbouring characters serve instead.
bool add_character_pairs(std::string_view word, Gist& gist) {
  size_t middle = 0;
  const char32_t first = next_code_point(word, middle);
  if (first < 0x2E80 || middle == word.size()) return false;
  for (size_t begin = 0; middle < word.size();) {
    size_t end = middle;
    next_code_point(word, end);
    gist.emplace_back(word.substr(begin, end - begin));
    begin = std::exchange(middle, end);
  }
  return true;
}

}  // namespace

Gist gist_of(const read::Sentence& sentence, std::string_view language) {
  std::vector<bool> framing(sentence.tokens.size());
  for (const read::CueMatch& match : sentence.cues) {
    if (std::ranges::find(framing_cues, match.cue) == framing_cues.end()) continue;
    for (size_t i = match.first; i < match.last; ++i) framing[i] = true;
  }
  Gist gist;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const read::Token& token = sentence.tokens[i];
    if (framing[i] || token.type == read::Token::Type::mark || token.folded.empty()) continue;
    if (add_character_pairs(token.folded, gist)) continue;
    for (const auto word : split(token.folded, ' ')) {
      if (!word.empty()) gist.push_back(stem_of(word, language));
    }
  }
  std::ranges::sort(gist);
  gist.erase(std::unique(gist.begin(), gist.end()), gist.end());
  return gist;
}

bool has_gist(const Gist& text, const Gist& gist, size_t percent) {
  const auto shared = static_cast<size_t>(std::ranges::count_if(
      gist, [&](const std::string& stem) { return std::ranges::binary_search(text, stem); }));
  return shared > 0 && shared * 100 >= gist.size() * percent;
}

bool is_negative(const read::Sentence& sentence) {
  return sentence.has("prohibition"_cue) || std::ranges::any_of(sentence.tokens, &read::Token::negated);
}

}  // namespace carry::upkeep
