#include "upkeep/gist.hpp"

#include <algorithm>
#include <array>

#include "carry/text/stems.hpp"

namespace carry::upkeep {
namespace {

constexpr std::array framing_cues = {"upkeep_filler"_cue, "guess"_cue,        "guess_label"_cue,
                                     "cause_label"_cue,   "cause_said"_cue,   "lesson_label"_cue,
                                     "rule_label"_cue,    "rule_opening"_cue, "prohibition"_cue};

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
    std::ranges::move(stems_in(token.folded, language), std::back_inserter(gist));
  }
  return sorted_set(std::move(gist));
}

bool is_negative(const read::Sentence& sentence) {
  return sentence.has("prohibition"_cue) || std::ranges::any_of(sentence.tokens, &read::Token::negated);
}

}  // namespace carry::upkeep
