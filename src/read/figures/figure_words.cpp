#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/read/figure.hpp"
#include "carry/text/scan.hpp"
#include "carry/text/stems.hpp"

namespace carry::read {
namespace {

/// How far a figure's words reach on either side, in tokens.
constexpr size_t word_reach = 12;
constexpr size_t most_words_in_phrase = 4;

void add_cues(const Sentence& sentence, Tokens tokens, std::vector<Cue>& cues) {
  auto match = std::ranges::lower_bound(sentence.cues, tokens.first, {}, &CueMatch::first);
  for (; match != sentence.cues.end() && match->first < tokens.last; ++match) cues.push_back(match->cue);
}

bool starts(const Sentence& sentence, Cue cue, size_t token) {
  return sentence.starting_at(cue, token) != nullptr;
}

/// Finds what one figure counts, between the tokens that its neighbours hold.
class Describer {
 public:
  Describer(const Note& note, Figure& figure, const Figure* next, Tokens room)
      : note_(&note),
        sentence_(&note.sentences[figure.sentence.value_or(0)]),
        figure_(&figure),
        next_(next),
        room_(room) {}

  void describe() {
    read_slack();
    find_phrase();
    find_label();
    find_stretch();
    add_nouns(*sentence_, figure_->phrase);
    add_nouns(*sentence_, figure_->label);
    add_nouns(*sentence_, figure_->tokens);
    add_words(*sentence_, figure_->stretch);
    // In these languages what is counted as often stands before its number.
    if (is_one_of(note_->language, "ja ko zh")) add_nouns(*sentence_, figure_->stretch);
    add_table_words();
    add_topics();
    read_tense();
  }

 private:
  const Token& token(size_t index) const { return sentence_->tokens[index]; }
  const Token& own() const { return token(figure_->tokens.first); }
  bool is_near(size_t index) const {
    return token(index).clause == own().clause && token(index).cell == own().cell;
  }
  bool follows(Cue cue) const {
    return figure_->opening > room_.first && sentence_->ending_before(cue, figure_->opening) != nullptr;
  }

  bool divides(size_t index) const {
    return is_one_of(token(index).text, ", ; · • | + / ( ) = → 、 ，") ||
           starts(*sentence_, "figure_and"_cue, index) ||
           starts(*sentence_, "derived_therefore"_cue, index) ||
           (starts(*sentence_, "derived_because"_cue, index) &&
            !starts(*sentence_, "derived_since"_cue, index));
  }

  void read_slack() {
    figure_->opening = figure_->tokens.first;
    for (const auto& [cue, slack] : {std::pair{"figure_at_least"_cue, Slack::at_least},
                                     {"figure_at_most"_cue, Slack::at_most},
                                     {"figure_more_than"_cue, Slack::more_than},
                                     {"figure_less_than"_cue, Slack::less_than},
                                     {"figure_about"_cue, Slack::about}}) {
      // "Add up to" is no bound.
      const CueMatch* match = sentence_->ending_before(cue, figure_->opening);
      if (match != nullptr && !sentence_->covers("table_sum"_cue, match->first)) {
        figure_->slack = slack;
        figure_->opening = match->first;
        return;
      }
    }
    if (starts(*sentence_, "figure_or_more"_cue, figure_->tokens.last)) figure_->slack = Slack::at_least;
    if (figure_->slack == Slack::exact && figure_->first.scale > 1) figure_->slack = Slack::about;
  }

  void find_phrase() {
    size_t first = figure_->tokens.last;
    // "3 of the pages", "120 lignes de code"
    if (const CueMatch* of = sentence_->starting_at("figure_of"_cue, first)) first = of->last;
    if (const CueMatch* more = sentence_->starting_at("figure_or_more"_cue, first)) first = more->last;
    size_t last = first;
    while (last < room_.last && last - first < most_words_in_phrase && is_near(last) && !divides(last) &&
           token(last).type != Token::Type::mark && !starts(*sentence_, "figure_stop"_cue, last)) {
      ++last;
    }
    figure_->phrase = {std::min(first, last), last};
  }

  /// "Open items: 6", "Tests (147)", "Features passing in list.json: 2/8", "n = 17".
  void find_label() {
    size_t last = figure_->opening;
    if (last <= room_.first || !is_one_of(token(last - 1).text, ": ： = (")) return;
    if (token(--last).text == "(" && figure_->phrase.size() > 0 &&
        !starts(*sentence_, "figure_total"_cue, figure_->phrase.first)) {
      return;
    }
    size_t first = last;
    // "Open items (PLAN.md): 6"
    if (first >= room_.first + 3 && token(first - 1).text == ")" && token(first - 3).text == "(") first -= 3;
    while (first > room_.first && last - first < word_reach / 2 && token(first - 1).cell == own().cell &&
           token(first - 1).clause == token(last).clause && !divides(first - 1) &&
           token(first - 1).text != ":") {
      --first;
    }
    figure_->label = {first, last};
  }

  void find_stretch() {
    size_t first = figure_->label.size() > 0 ? figure_->label.first : figure_->opening;
    while (first > room_.first && figure_->opening - first < word_reach && is_near(first - 1) &&
           !divides(first - 1))
      --first;
    size_t last = figure_->phrase.last;
    while (last < room_.last && last - figure_->phrase.last < word_reach && is_near(last) && !divides(last))
      ++last;
    figure_->stretch = {first, last};
  }

  void add_words(const Sentence& sentence, Tokens tokens) {
    merge(figure_->words, stems_of(*note_, sentence, tokens));
    add_cues(sentence, tokens, figure_->word_cues);
  }

  void add_nouns(const Sentence& sentence, Tokens tokens) {
    for (size_t i = tokens.first; i < tokens.last; ++i) {
      if (sentence.tokens[i].type != Token::Type::word || contains(sentence.tokens[i].text, ".")) continue;
      merge(figure_->nouns, stems_of(*note_, sentence, {i, i + 1}));
      // Cues match whole words, and "112-line" or "passing_tests" holds several.
      const std::string& word = sentence.tokens[i].folded;
      if (word.find_first_of("-_") == std::string::npos || contains(word, "/")) continue;
      const auto parts = read_sentence(replace_all(replace_all(word, "-", " "), "_", " "), note_->language);
      add_cues(parts, {0, parts.tokens.size()}, figure_->noun_cues);
    }
    add_cues(sentence, tokens, figure_->noun_cues);
    add_words(sentence, tokens);
  }

  /// A cell takes its meaning from its column, and in a table of names and values from its row.
  void add_table_words() {
    const Block& block = note_->block_of(*sentence_);
    const Sentence* header = note_->first_sentence(block.header);
    if (block.type != Block::Type::row || header == nullptr) return;
    const Tokens column = tokens_of_cell(*header, own().cell);
    const Tokens name = own().cell == 0 ? Tokens{} : tokens_of_cell(*sentence_, 0);
    const bool leads_cell = figure_->opening == 0 || token(figure_->opening - 1).cell != own().cell ||
                            token(figure_->opening - 1).type == Token::Type::mark;
    const bool is_plain_column =
        column.size() == 0 || starts(*header, "figure_value_column"_cue, column.first);
    if (leads_cell && !is_plain_column && figure_->phrase.size() == 0) add_nouns(*header, column);
    if (leads_cell && is_plain_column) add_nouns(*sentence_, name);
    add_words(*header, column);
    add_words(*sentence_, name);
  }

  bool is_generic(size_t index) const {
    return std::ranges::any_of(
        std::array{"count_good"_cue, "count_bad"_cue, "count_open"_cue, "count_skipped"_cue,
                   "figure_total"_cue, "derived_rest"_cue, "derived_mean"_cue, "derived_change"_cue,
                   "derived_per"_cue, "derived_whole"_cue},
        [&](Cue cue) { return sentence_->covers(cue, index); });
  }

  /// A label such as "East:" names a member of a list; "Total pages:" names what is counted.
  void add_topics() {
    bool has_generic_label = false;
    for (size_t i = figure_->label.first; i < figure_->label.last; ++i) has_generic_label |= is_generic(i);
    for (const Tokens tokens : {figure_->phrase, has_generic_label ? figure_->label : Tokens{}}) {
      for (size_t i = tokens.first; i < tokens.last; ++i) {
        if (!is_generic(i)) merge(figure_->topics, stems_of(*note_, *sentence_, {i, i + 1}));
      }
    }
  }

  /// "Trimmed the file to 112 lines" stays true whatever happens to the file.
  bool is_result_of_step() const {
    return follows("figure_to"_cue) &&
           sentence_->find("figure_remade"_cue, figure_->opening - std::min(figure_->opening, word_reach),
                           figure_->opening) != nullptr;
  }

  bool ends_a_step() const {
    const size_t from = figure_->opening - std::min(figure_->opening, word_reach);
    const bool follows_arrow = figure_->opening > 0 && is_one_of(token(figure_->opening - 1).text, "→ ->") &&
                               room_.first > 0 && room_.first + 1 >= figure_->opening;
    const bool follows_start = sentence_->find("figure_from"_cue, from, room_.first) != nullptr;
    const bool follows_verb = sentence_->find("figure_step"_cue, from, figure_->opening) != nullptr;
    return (follows_arrow || (follows("figure_to"_cue) && (follows_start || follows_verb))) &&
           !figure_->mentions("figure_now"_cue);
  }

  void read_tense() {
    figure_->is_outcome = ends_a_step();
    const size_t after = figure_->tokens.last;
    const bool has_arrow = figure_->phrase.last < sentence_->tokens.size() &&
                           token(figure_->phrase.last).text == "→" &&
                           figure_->phrase.last + 1 == room_.last && next_ != nullptr &&
                           next_->is_percent() == figure_->is_percent();
    figure_->is_past = own().stance.past || has_arrow || follows("figure_was"_cue) ||
                       (follows("figure_from"_cue) && figure_->form != Form::range) || is_result_of_step();
    const bool is_level = figure_->form == Form::ratio || figure_->is("figure_total"_cue);
    const bool follows_verb =
        follows("figure_change"_cue) && (figure_->opening < 2 || token(figure_->opening - 2).text != "to");
    if (follows_verb || starts(*sentence_, "figure_new"_cue, after) ||
        (!is_level && (figure_->is("figure_change"_cue) || figure_->is("figure_new"_cue)))) {
      figure_->is_change = true;
    }
  }

  const Note* note_;
  const Sentence* sentence_;
  Figure* figure_;
  const Figure* next_;  // in the sentence; may be null
  Tokens room_;
};

bool go_together(std::string_view left, std::string_view right) {
  constexpr size_t shortest_root = 4;
  constexpr size_t longest_ending = 3;
  if (left.size() > right.size()) std::swap(left, right);
  return left == right || (left.size() >= shortest_root && right.size() - left.size() <= longest_ending &&
                           right.starts_with(left));
}

}  // namespace

Tokens tokens_of_cell(const Sentence& row, size_t cell) {
  const auto first = std::ranges::lower_bound(row.tokens, cell, {}, &Token::cell) - row.tokens.begin();
  const auto last = std::ranges::upper_bound(row.tokens, cell, {}, &Token::cell) - row.tokens.begin();
  return {static_cast<size_t>(first),
          std::min(static_cast<size_t>(last), static_cast<size_t>(first) + word_reach)};
}

bool Figure::is(Cue cue) const {
  return std::ranges::find(noun_cues, cue) != noun_cues.end();
}

bool Figure::mentions(Cue cue) const {
  return is(cue) || std::ranges::find(word_cues, cue) != word_cues.end();
}

void describe_figures(const Note& note, size_t sentence, std::vector<Figure>& figures) {
  for (size_t i = 0; i < figures.size(); ++i) {
    const size_t first = i == 0 ? 0 : std::min(figures[i - 1].phrase.last, figures[i].tokens.first);
    const size_t last =
        i + 1 == figures.size() ? note.sentences[sentence].tokens.size() : figures[i + 1].tokens.first;
    Describer(note, figures[i], i + 1 < figures.size() ? &figures[i + 1] : nullptr, {first, last}).describe();
  }
}

Stems stems_of_name(std::string_view name, std::string_view language) {
  constexpr size_t longest_name = 120;
  name = name.substr(0, longest_name);
  Stems stems;
  for (const std::string_view word : words_in(name)) {
    // "shard1" is a shard.
    const std::string_view letters = word.substr(0, word.find_last_not_of("0123456789") + 1);
    if (letters.size() > 1) merge(stems, {stem_of(folded(letters), language)});
  }
  // A lone character is a word in Chinese, Japanese and Korean.
  if (stems.empty() && !name.empty() && script_of(name) != Script::other) stems.emplace_back(name);
  return stems;
}

Stems stems_of(const Note& note, const Sentence& sentence, Tokens tokens) {
  Stems stems;
  for (size_t i = tokens.first; i < tokens.last; ++i) {
    const Token& token = sentence.tokens[i];
    if (token.type == Token::Type::mark || token.type == Token::Type::link) continue;
    if (starts(sentence, "figure_filler"_cue, i) || starts(sentence, "figure_stop"_cue, i)) continue;
    if (is_digit(token.text[0]) && !contains(token.text, "-")) continue;
    // Single letters and numbers tell "service A" from "service B" and "shard1" from "shard2".
    if (token.text.size() == 1 || (is_digit(token.text.back()) && is_letter(token.text[0])))
      merge(stems, {token.folded});
    merge(stems, stems_of_name(token.text, note.language));
  }
  return stems;
}

size_t shared(const Stems& left, const Stems& right) {
  return static_cast<size_t>(std::ranges::count_if(left, [&](const std::string& stem) {
    return std::ranges::any_of(right, [&](const std::string& other) { return go_together(stem, other); });
  }));
}

bool clash(const Figure& left, const Figure& right) {
  return !left.topics.empty() && !right.topics.empty() && shared(left.topics, right.words) == 0 &&
         shared(right.topics, left.words) == 0;
}

void merge(Stems& stems, const Stems& more) {
  for (const std::string& stem : more) {
    const auto place = std::ranges::lower_bound(stems, stem);
    if (place == stems.end() || *place != stem) stems.insert(place, stem);
  }
}

}  // namespace carry::read
