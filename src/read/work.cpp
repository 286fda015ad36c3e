#include "read/work.hpp"

#include <algorithm>

#include "read/tokens.hpp"

namespace carry::read {
namespace {

enum class Polarity { affirmed, negated };

const CueMatch* find_said(const Sentence& sentence, Range range, Cue cue,
                          Polarity polarity = Polarity::affirmed) {
  for (const CueMatch* match = sentence.find(cue, range.begin, range.end); match != nullptr;
       match = sentence.find(cue, match->first + 1, range.end)) {
    const Token& token = sentence.tokens[match->first];
    if (!token.quoted && token.negated == (polarity == Polarity::negated) &&
        !sentence.covers("no_work"_cue, match->first))
      return match;
  }
  return nullptr;
}

size_t first_word(const Sentence& sentence, Range range) {
  size_t i = range.begin;
  while (i < range.end &&
         (sentence.tokens[i].type == Token::Type::mark || all_digits(sentence.tokens[i].text)))
    ++i;
  return i;
}

// Whether a phrase has only punctuation, a cell's edge or a change of weight on either side.
bool stands_apart(const Sentence& sentence, const CueMatch& match) {
  constexpr size_t shortest_date = 7;
  const auto& tokens = sentence.tokens;
  const Token& first = tokens[match.first];
  const bool is_loud = first.text.size() > 2 && std::ranges::all_of(first.text, is_upper);
  const auto is_edge = [&](size_t outside) {
    const Token& other = tokens[outside];
    return (other.type == Token::Type::mark && other.text != ",") || other.cell != first.cell ||
           other.strong != first.strong;
  };
  const bool starts = match.first == 0 || is_edge(match.first - 1);
  const bool ends =
      match.last == tokens.size() || is_edge(match.last) ||
      (is_digit(tokens[match.last].text.front()) && tokens[match.last].text.size() >= shortest_date) ||
      sentence.starting_at("status_tail"_cue, match.last) != nullptr;
  return (starts && ends) || (is_loud && (starts || ends));
}

Work status_in(const Sentence& sentence, Range range) {
  Work found = Work::none;
  for (const CueMatch& match : sentence.cues) {
    if (match.first < range.begin || match.first >= range.end || sentence.tokens[match.first].quoted)
      continue;
    const bool is_sign = match.cue == "done_sign"_cue || match.cue == "pending_sign"_cue;
    const bool is_status = match.cue == "done_status"_cue || match.cue == "pending_status"_cue;
    if (!is_sign && !(is_status && !sentence.tokens[match.first].negated && stands_apart(sentence, match)))
      continue;
    const Work work =
        match.cue == "done_sign"_cue || match.cue == "done_status"_cue ? Work::done : Work::pending;
    // A sign at the very start speaks for the whole line; elsewhere any open part keeps it open.
    if (match.first <= first_word(sentence, range) && (is_sign || work == Work::pending)) return work;
    if (found != Work::pending) found = work;
  }
  return found;
}

// In "Left panel redesign notes", an everyday word is not what the title is about.
bool is_incidental(const Sentence& sentence, Range title, const CueMatch& match) {
  if (match.last - match.first > 1 || sentence.starting_at("everyday_word"_cue, match.first) == nullptr)
    return false;
  size_t others = 0;
  for (size_t i = title.begin; i < title.end; ++i) {
    if (sentence.tokens[i].clause != sentence.tokens[match.first].clause ||
        sentence.tokens[i].type == Token::Type::mark) {
      if (i > match.first && !is_mark(sentence.tokens[i], "/ & +")) break;
      if (i < match.first) others = 0;
      continue;
    }
    const bool is_general = sentence.covers("pending_section"_cue, i) ||
                            sentence.covers("section_word"_cue, i) || sentence.covers("filler"_cue, i);
    others += is_general || i == match.first || is_digit(sentence.tokens[i].text.front()) ? 0U : 1U;
  }
  return others > 1 || (others == 1 && sentence.starting_at("fault_noun"_cue, match.first) == nullptr &&
                        match.first > first_word(sentence, title) && match.last < title.end &&
                        sentence.tokens[match.last].type != Token::Type::mark);
}

Work status_of_row(const Note& note, const Sentence& row) {
  Work found = Work::none;
  for (size_t begin = 0, end = 0; begin < row.tokens.size(); begin = end) {
    while (end < row.tokens.size() && row.tokens[end].cell == row.tokens[begin].cell) ++end;
    const bool is_status_column = note.column_has(row, row.tokens[begin], "status_column"_cue);
    Work work = status_in(row, {begin, is_status_column || end - begin <= 4 ? end : begin + 1});
    if (is_status_column && end == begin + 1 && row.covers("status_yes"_cue, begin)) work = Work::done;
    if (is_status_column && end == begin + 1 && row.covers("status_no"_cue, begin)) work = Work::pending;
    if (work == Work::none && is_status_column) work = work_in_words(row, {begin, end});
    if (is_status_column && work != Work::none) return work;
    if (work != Work::none && found != Work::pending) found = work;
  }
  return found;
}

}  // namespace

std::vector<Range> clauses_of(const Sentence& sentence) {
  std::vector<Range> clauses;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    if (i == 0 || sentence.tokens[i].clause != sentence.tokens[i - 1].clause) clauses.push_back({i, i});
    clauses.back().end = i + 1;
  }
  return clauses;
}

Range label_of(const Sentence& sentence) {
  constexpr size_t longest_label = 6;
  size_t words = 0;
  for (size_t i = 0; i < sentence.tokens.size() && words <= longest_label; ++i) {
    const Token& token = sentence.tokens[i];
    if (is_mark(token, ": ：")) return {0, i};
    if (token.cell > 0) return words <= 2 ? Range{0, i} : Range{};
    if (token.type != Token::Type::mark) ++words;
  }
  return {};
}

std::optional<Work> work_of_title(const Sentence& sentence, Range title) {
  // The longest phrase decides, so that "not yet done" and "resolved issues" are read whole.
  const CueMatch* best = nullptr;
  for (const CueMatch& match : sentence.cues) {
    if (match.first < title.begin || match.first >= title.end) continue;
    if (match.cue != "pending_section"_cue && match.cue != "done_section"_cue &&
        match.cue != "neutral_section"_cue)
      continue;
    if (is_incidental(sentence, title, match)) continue;
    if (best == nullptr ||
        (match.first < best->last && match.last - match.first > best->last - best->first)) {
      best = &match;
    } else if (match.cue == "done_section"_cue &&
               sentence.starting_at("fault_noun"_cue, best->first) != nullptr &&
               match.first <= best->last + 2) {
      best = &match;
    }
  }
  if (best == nullptr) {
    const CueMatch* const whole = sentence.starting_at("pending_title"_cue, title.begin);
    const bool is_whole = whole != nullptr && whole->last == title.end && title.end == sentence.tokens.size();
    return is_whole ? std::optional(Work::pending) : std::nullopt;
  }
  const bool is_negated = sentence.tokens[best->first].negated;
  if (best->cue == "done_section"_cue) return is_negated ? Work::pending : Work::done;
  return best->cue == "pending_section"_cue && !is_negated ? Work::pending : Work::none;
}

Work marked_work(const Note& note, const Block& block) {
  if (block.box != Box::none) return block.box == Box::open ? Work::pending : Work::done;
  const Sentence& sentence = note.sentences[block.first_sentence];
  if (block.type == Block::Type::table_header) return Work::none;
  if (block.type == Block::Type::row) return status_of_row(note, sentence);
  if (const Work work = status_in(sentence, {0, sentence.tokens.size()}); work != Work::none) return work;
  const size_t start = first_word(sentence, {0, sentence.tokens.size()});
  const bool strikes_its_start =
      block.struck && contains(note.text_of({block.span.begin, sentence.span.begin}), "~~");
  if (strikes_its_start) return Work::done;
  const bool is_past_tense = start + 1 < sentence.tokens.size() &&
                             sentence.tokens[start].folded.ends_with("ed") &&
                             !sentence.tokens[start].folded.ends_with("eed") &&
                             sentence.starting_at("article"_cue, start + 1) != nullptr;
  if (block.type != Block::Type::heading &&
      (is_past_tense || sentence.starting_at("done_verb"_cue, start) != nullptr) &&
      std::ranges::none_of(clauses_of(sentence),
                           [&](Range clause) { return says_work_remains(sentence, clause); })) {
    return Work::done;
  }
  if (block.type != Block::Type::item || block.end_sentence - block.first_sentence < 2) return Work::none;
  const Sentence& second = note.sentences[block.first_sentence + 1];
  return status_in(second, {0, 1}) == Work::done ? Work::done : Work::none;
}

bool gives_an_order(const Sentence& sentence) {
  const Range label = label_of(sentence);
  const auto orders_from = [&](size_t begin) {
    const size_t start = first_word(sentence, {begin, sentence.tokens.size()});
    if (sentence.starting_at("task_verb"_cue, start) == nullptr || start + 1 == sentence.tokens.size())
      return false;
    const Token& object = sentence.tokens[start + 1];
    return object.type == Token::Type::code ||
           (start + 2 < sentence.tokens.size() && !is_mark(object, ": ( / —"));
  };
  return orders_from(0) || (label.end > 0 && orders_from(label.end));
}

bool gives_an_order_in_prose(const Sentence& sentence) {
  const auto& tokens = sentence.tokens;
  size_t verb = 0;
  if (const CueMatch* const opener = sentence.starting_at("order_opener"_cue, 0))
    verb = first_word(sentence, {opener->last, tokens.size()});
  const CueMatch* const order = sentence.starting_at("task_verb"_cue, verb);
  if (order == nullptr || order->last == tokens.size() || tokens[verb].quoted) return false;
  // Without an opener, only a name shows "Build" or "Fix" to be a verb.
  return verb > 0 || (tokens[order->last].type == Token::Type::code && sentence.covers("creating"_cue, verb));
}

bool says_work_remains(const Sentence& sentence, Range clause) {
  return find_said(sentence, clause, "remains"_cue) != nullptr ||
         find_said(sentence, clause, "yet"_cue, Polarity::negated) != nullptr ||
         (find_said(sentence, clause, "put_off"_cue) != nullptr &&
          find_said(sentence, clause, "yet"_cue) != nullptr);
}

Work work_in_words(const Sentence& sentence, Range clause) {
  if (says_work_remains(sentence, clause) || find_said(sentence, clause, "lacking"_cue) != nullptr ||
      find_said(sentence, clause, "achieved"_cue, Polarity::negated) != nullptr) {
    return Work::pending;
  }
  const CueMatch* const done = find_said(sentence, clause, "done_verb"_cue);
  const CueMatch* const said = done != nullptr ? done : find_said(sentence, clause, "achieved"_cue);
  if (said == nullptr || sentence.find("not_actual"_cue, clause.begin, said->first) != nullptr)
    return Work::none;
  return Work::done;
}

}  // namespace carry::read
