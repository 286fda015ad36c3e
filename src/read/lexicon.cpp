#include "read/lexicon.hpp"

#include <algorithm>

#include "carry/text/cue_table.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

bool word_matches(std::string_view pattern, std::string_view word) {
  return pattern.size() > 1 && pattern.back() == '*' ? word.starts_with(pattern.substr(0, pattern.size() - 1))
                                                     : pattern == word;
}

bool can_be_cue(const Token& token) {
  return token.type == Token::Type::word || token.type == Token::Type::mark;
}

}  // namespace

Lexicon::Lexicon(std::string_view language) : language_(language) {
  add("en");
  add(language);
}

void Lexicon::add(std::string_view language) {
  const CueTable* const table = &CueTable::of(language);
  if (std::ranges::find(tables_, table) != tables_.end()) return;
  tables_.push_back(table);
  if (is_one_of(language, "de fr es pt")) latin_ = table;
}

std::vector<CueMatch> Lexicon::match(const std::vector<Token>& tokens) const {
  std::vector<CueMatch> matches;
  for (size_t first = 0; first < tokens.size(); ++first) {
    if (!can_be_cue(tokens[first])) continue;
    const auto add_if_whole = [&](Cue cue, std::string_view rest) {
      size_t last = first + 1;
      // Hundreds of phrases start with a small word, and nearly all fail at the next letter.
      if (!rest.empty() && (last == tokens.size() || !tokens[last].folded.starts_with(rest.front()))) return;
      for (; !rest.empty(); ++last) {
        const auto word = rest.substr(0, rest.find(' '));
        if (last == tokens.size() || !can_be_cue(tokens[last]) || !word_matches(word, tokens[last].folded))
          return;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      }
      matches.push_back({cue, first, last});
    };
    const std::string& word = tokens[first].folded;
    const bool is_false_friend = latin_ != nullptr && language_ != "en" && has("false_friend"_cue, word);
    for (const CueTable* table : tables_) {
      if (table != tables_.front() || !is_false_friend) table->for_each_starting(word, add_if_whole);
    }
    const auto add_if_section = [&](Cue cue, std::string_view rest) {
      if (cue == "pending_section"_cue || cue == "done_section"_cue) add_if_whole(cue, rest);
    };
    for (const CueTable* table : section_tables_) table->for_each_starting(word, add_if_section);
    // Unspaced text is cut at its longest phrases, which may hide a section's word at their start.
    for (size_t end = 0; is_unspaced(script_of(word)) &&
                         (next_code_point(word, end), end < std::min<size_t>(word.size(), 24));) {
      for (const CueTable* table : tables_)
        table->for_each_starting(std::string_view(word).substr(0, end), add_if_section);
    }
  }
  return matches;
}

bool Lexicon::has(Cue cue, std::string_view word) const {
  return std::ranges::any_of(tables_, [&](const CueTable* table) { return table->has_word(cue, word); });
}

size_t Lexicon::longest_phrase_at(std::string_view text) const {
  constexpr size_t longest_phrase = 36;
  size_t longest = 0;
  for (size_t end = 0; end < std::min(text.size(), longest_phrase);) {
    next_code_point(text, end);
    for (const CueTable* table : tables_) {
      if (table->has_first_word(text.substr(0, end))) longest = end;
    }
  }
  return longest;
}

void Lexicon::segment(std::vector<Token>& tokens) const {
  const auto needs_cuts = [](const Token& token) {
    return token.type == Token::Type::word && is_unspaced(script_of(token.text));
  };
  if (std::ranges::none_of(tokens, needs_cuts)) return;
  std::vector<Token> cut;
  for (Token& token : tokens) {
    if (!needs_cuts(token)) {
      cut.push_back(std::move(token));
      continue;
    }
    const std::string text = std::move(token.text);
    token.text.clear();
    token.folded.clear();
    for (size_t begin = 0; begin < text.size();) {
      const auto rest = std::string_view(text).substr(begin);
      size_t size = longest_phrase_at(rest);
      if (size == 0) {
        do {
          next_code_point(rest, size);
        } while (size < rest.size() && script_of(rest.substr(size)) == script_of(rest) &&
                 longest_phrase_at(rest.substr(size)) == 0);
      }
      Token& piece = cut.emplace_back(token);
      piece.span = {token.span.begin + begin, token.span.begin + begin + size};
      piece.text = rest.substr(0, size);
      piece.folded = composed(piece.text);
      begin += size;
    }
  }
  tokens = std::move(cut);
}

}  // namespace carry::read
