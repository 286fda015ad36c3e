#include <algorithm>
#include <array>
#include <map>

#include "carry/text/cue_table.hpp"
#include "read/lexicon.hpp"
#include "read/tokens.hpp"

// Tells which languages a text is in.
namespace carry::read {
namespace {

constexpr std::array<std::string_view, 5> latin_languages = {"en", "de", "fr", "es", "pt"};

std::array<size_t, latin_languages.size()> count_markers(std::string_view text) {
  std::map<std::string_view, size_t> languages_of;
  for (size_t i = 0; i < latin_languages.size(); ++i) {
    for (const auto word : split(markers_of(latin_languages[i]), ','))
      languages_of[trim(word)] |= size_t{1} << i;
  }
  std::array<size_t, latin_languages.size()> counts{};
  for (auto word : split(text, ' ')) {
    if (word.ends_with('.') || word.ends_with(',')) word.remove_suffix(1);
    const auto found = word.empty() || word.size() > 6 ? languages_of.end() : languages_of.find(word);
    for (size_t i = 0; found != languages_of.end() && i < counts.size(); ++i)
      counts[i] += found->second >> i & 1U;
  }
  return counts;
}

// A short note has few small words, so its longer words that only one table knows count as well.
void count_cue_words(std::string_view text, std::array<size_t, latin_languages.size()>& counts) {
  constexpr size_t shortest_word = 5;
  std::vector<Token> tokens;
  tokenise(text, {0, text.size()}, tokens);
  bool in_code = false;
  for (const Token& token : tokens) {
    in_code = in_code != (token.text == "`");
    if (in_code || token.folded.size() < shortest_word || CueTable::of("en").has_first_word(token.folded))
      continue;
    for (size_t i = 1; i < latin_languages.size(); ++i) {
      bool is_known = false;
      CueTable::of(latin_languages[i]).for_each_starting(token.folded, [&](Cue, std::string_view rest) {
        is_known = is_known || rest.empty();
      });
      counts[i] += is_known ? 1 : 0;
    }
  }
}

}  // namespace

Lexicon Lexicon::detect(std::string_view text) {
  text = text.substr(0, 20000);
  std::map<Script, size_t> letters;
  for (size_t offset = 0; offset < text.size();) {
    if (const Script script = script_of(next_code_point(text, offset)); script != Script::other)
      ++letters[script];
  }
  constexpr size_t short_note = 600;
  auto markers = count_markers(replace_all(text, "\n", " "));
  if (markers[0] < 2 && text.size() < short_note) count_cue_words(text, markers);
  const auto other =
      static_cast<size_t>(std::max_element(markers.begin() + 1, markers.end()) - markers.begin());
  const size_t kana = letters[Script::hiragana] + letters[Script::katakana];
  // Roughly, how many small words of each language the text would hold.
  const std::array<std::pair<std::string_view, size_t>, 4> shares = {{
      {latin_languages[other], markers[other] * 4 > markers[0] ? markers[other] : 0},
      {"ru", (letters[Script::cyrillic] + 19) / 20},
      {"ko", (letters[Script::hangul] + 7) / 8},
      {kana > 0 ? "ja" : "zh", (kana + letters[Script::han] + 7) / 8},
  }};
  Lexicon lexicon("en");
  size_t largest = markers[0];
  for (const auto& [language, share] : shares) {
    if (share > 0) lexicon.add(language);
    if (share > largest) lexicon.language_ = language;
    largest = std::max(largest, share);
  }
  // A note too short to show its language may still head a list with a word of it.
  if (lexicon.latin_ == nullptr && markers[0] < 2 && largest < 2) {
    for (size_t i = 1; i < latin_languages.size(); ++i)
      lexicon.section_tables_.push_back(&CueTable::of(latin_languages[i]));
  }
  return lexicon;
}

}  // namespace carry::read
