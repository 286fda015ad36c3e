#include "upkeep/lasting.hpp"

#include <algorithm>

#include "upkeep/layout.hpp"

namespace carry::upkeep {
namespace {

bool is_separator(const read::Token& token) {
  return token.type == read::Token::Type::mark && is_one_of(token.text, ": ： — – - -- = →");
}

// Where an order could begin: at the start, or after a short label such as "Important:".
std::vector<size_t> openings(const read::Sentence& sentence) {
  std::vector<size_t> starts = {first_word(sentence)};
  for (size_t i = starts.front(); i < std::min(starts.front() + 5, sentence.tokens.size()); ++i) {
    if (is_separator(sentence.tokens[i])) starts.push_back(first_word(sentence, i));
  }
  return starts;
}

bool gives_order(const read::Sentence& sentence, Cue opening, bool is_english) {
  return std::ranges::any_of(openings(sentence), [&](size_t start) {
    const read::CueMatch* const match = sentence.starting_at(opening, start);
    return match != nullptr && !sentence.tokens[start].quoted &&
           can_be_imperative(sentence, match->last, is_english);
  });
}

bool is_rule(const read::Note& note, const read::Sentence& sentence, bool under_rules) {
  if (sentence.stance.example || sentence.has("for_now"_cue)) return false;
  if (opens_with_label(sentence, "rule_label"_cue)) return true;
  const bool is_english = note.language == "en";
  if (gives_order(sentence, "rule_opening"_cue, is_english)) return true;
  const read::CueMatch* const anywhere = sentence.find("rule_phrase"_cue);
  if (anywhere != nullptr && !sentence.tokens[anywhere->first].quoted) return true;
  if (!under_rules) return false;
  return gives_order(sentence, "prohibition"_cue, is_english) || sentence.has("obligation"_cue);
}

bool forbids(const read::Note& note, const read::Sentence& sentence) {
  return !sentence.stance.example && !sentence.has("for_now"_cue) && !sentence.has("reminder"_cue) &&
         gives_order(sentence, "prohibition"_cue, note.language == "en");
}

bool is_slot(const read::Note& note, size_t block) {
  return is_label(note, block, "promotion_slot"_cue) || is_label(note, block, "lesson_heading"_cue);
}

// A line such as "Rules:" inside a task sets the terms of that task only.
bool is_in_rules_section(const read::Note& note, size_t block) {
  const auto label = label_over(note, block, "rule_heading"_cue);
  if (!label) return false;
  const read::Block& over = note.blocks[*label];
  return (over.type == read::Block::Type::heading && over.level <= 2) || over.heading.value_or(0) == 0 ||
         is_label(note, *label, "lasting_rules_heading"_cue);
}

void add_lasting(const read::Note& note, size_t block, std::vector<Lasting>& found) {
  const auto sentences = sentences_of(note, block);
  const auto parent = note.blocks[block].parent;
  // What is nested in a lesson is part of it.
  const bool stands_alone =
      !parent || is_slot(note, *parent) || !is_statement(note, *parent) || !is_nested(note, block);
  const auto slot = stands_alone ? label_over(note, block, "promotion_slot"_cue) : std::nullopt;
  if (slot) {
    if (note.blocks[block].box != read::Box::ticked) {
      found.push_back({Lasting::Type::lesson, block, &sentences.front(), slot});
    }
    return;
  }
  const size_t before = found.size();
  const bool under_rules = is_in_rules_section(note, block);
  for (const read::Sentence& sentence : sentences) {
    if (note.blocks[block].box == read::Box::none && is_rule(note, sentence, under_rules)) {
      found.push_back({Lasting::Type::rule, block, &sentence});
    } else if (opens_with_label(sentence, "lesson_label"_cue)) {
      found.push_back({Lasting::Type::lesson, block, &sentence});
    }
  }
  if (found.size() > before || !stands_alone) return;
  if (under_rules && note.blocks[block].type == read::Block::Type::item &&
      label_over(note, block, "lasting_rules_heading"_cue)) {
    found.push_back({Lasting::Type::rule, block, &sentences.front()});
  } else if (label_over(note, block, "lesson_heading"_cue)) {
    found.push_back({Lasting::Type::lesson, block, &sentences.front()});
  }
}

}  // namespace

bool opens_with_label(const read::Sentence& sentence, Cue cue) {
  const size_t start = first_word(sentence);
  const read::CueMatch* const match = sentence.find(cue, start, start + 2);
  if (match == nullptr) return false;
  // A number or a remark in brackets may stand before the colon.
  size_t end = sentence.starting_at(cue, match->first)->last;
  if (end < sentence.tokens.size() && all_digits(replace_all(sentence.tokens[end].text, "#", ""))) ++end;
  if (end < sentence.tokens.size() && sentence.tokens[end].text == "(") {
    while (end < sentence.tokens.size() && sentence.tokens[end++].text != ")") {
    }
  }
  return end + 1 < sentence.tokens.size() && is_separator(sentence.tokens[end]);
}

bool can_be_imperative(const read::Sentence& sentence, size_t verb, bool is_english) {
  if (verb >= sentence.tokens.size() || sentence.starting_at("not_an_order"_cue, verb) != nullptr)
    return false;
  if (sentence.tokens[verb].type == read::Token::Type::mark) return false;
  if (!is_english) return true;
  const std::string& word = sentence.tokens[verb].folded;
  const bool past = word.ends_with("ed") && !word.ends_with("eed") && word != "embed";
  const bool third_person = word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
  return !past && !third_person && !(word.ends_with("ing") && word.size() > 5);
}

bool is_statement(const read::Note& note, size_t block) {
  using Type = read::Block::Type;
  const Type type = note.blocks[block].type;
  const read::Sentence* const sentence = note.first_sentence(block);
  if (sentence == nullptr || (type != Type::item && type != Type::paragraph && type != Type::row))
    return false;
  const size_t start = first_word(*sentence);
  if (start == sentence->tokens.size() || is_slot(note, block)) return false;
  if (sentence->starting_at("placeholder"_cue, start) != nullptr && sentence->tokens.size() <= 8)
    return false;
  const bool introduces = block + 1 < note.blocks.size() && note.blocks[block + 1].parent == block;
  return !introduces || (type == Type::item && sentence->tokens.size() > 4);
}

std::vector<Lasting> lasting_content(const read::Note& note) {
  std::vector<Lasting> found;
  for (size_t block = 0; block < note.blocks.size(); ++block) {
    if (is_statement(note, block)) add_lasting(note, block, found);
  }
  return found;
}

std::vector<Lasting> content_to_keep(const read::Note& note) {
  std::vector<Lasting> found;
  for (size_t block = 0; block < note.blocks.size(); ++block) {
    if (!is_statement(note, block)) continue;
    const size_t before = found.size();
    add_lasting(note, block, found);
    for (const read::Sentence& sentence : sentences_of(note, block)) {
      if (found.size() == before && note.blocks[block].box == read::Box::none && forbids(note, sentence))
        found.push_back({Lasting::Type::rule, block, &sentence});
    }
  }
  return found;
}

}  // namespace carry::upkeep
