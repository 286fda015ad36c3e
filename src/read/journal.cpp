#include "read/journal.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "read/tokens.hpp"

namespace carry::read {
namespace {

struct Stamp {
  size_t block = 0;
  std::string date;
  std::string time;
  size_t number = 0;      // of "Session 12"
  size_t day = 0;         // of a date with no year, counted from the start of the year
  bool leads = false;     // the stamp is what the line is about
  bool is_title = false;  // a line of plain text that heads the lines after it
  bool may_plan = false;  // "Day 3" heads a plan as often as a journal

  auto order() const { return std::tie(date, day, time, number); }
};

size_t small_number(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  return digits == 0 || digits > 4 ? 0 : std::stoul(std::string(text.substr(0, digits)));
}

std::string date_text(size_t year, size_t month, size_t day) {
  const bool is_real = year >= 1990 && year <= 2200 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  return is_real ? fmt::format("{}-{:02}-{:02}", year, month, day) : "";
}

size_t month_at(const Sentence& sentence, size_t token) {
  constexpr std::array months = {"january"_cue,   "february"_cue, "march"_cue,    "april"_cue,
                                 "may"_cue,       "june"_cue,     "july"_cue,     "august"_cue,
                                 "september"_cue, "october"_cue,  "november"_cue, "december"_cue};
  for (size_t i = 0; i < months.size(); ++i) {
    if (sentence.starting_at(months[i], token) != nullptr) return i + 1;
  }
  return 0;
}

constexpr size_t days_in_month = 31;

// "May 1" or "1 May".
size_t day_at(const Sentence& sentence, size_t token) {
  if (token + 1 >= sentence.tokens.size()) return 0;
  const bool month_leads = month_at(sentence, token) > 0;
  const size_t month = month_at(sentence, month_leads ? token : token + 1);
  const size_t day = small_number(sentence.tokens[month_leads ? token + 1 : token].text);
  return month > 0 && day > 0 && day <= days_in_month ? (month - 1) * days_in_month + day : 0;
}

// Whether 01/05/2026 is in May.
bool puts_day_first(const Note& note) {
  const auto shows_it = [](const Token& token) {
    const std::string& text = token.text;
    return text.size() >= 9 && text[2] == '/' && small_number(text) > 12 && split(text, '/').size() == 3;
  };
  return note.language != "en" || std::ranges::any_of(note.sentences, [&](const Sentence& sentence) {
           return std::ranges::any_of(sentence.tokens, shows_it);
         });
}

// 2026-05-01, 20260501, 01.05.2026, 5/1/2026, May 1, 2026, 1 May 2026 or 2026年5月1日.
std::string date_at(const Sentence& sentence, size_t token, bool day_first) {
  const auto& tokens = sentence.tokens;
  const auto number = [&](size_t i) { return i < tokens.size() ? small_number(tokens[i].text) : 0; };
  for (const char separator : {'-', '/', '.'}) {
    const auto parts = split(tokens[token].text, separator);
    if (parts.size() < 3) continue;
    if (parts[0].size() == 4)
      return date_text(small_number(parts[0]), small_number(parts[1]), small_number(parts[2]));
    const size_t month = separator == '/' && !day_first ? 0 : 1;
    return date_text(small_number(parts[2]), small_number(parts[month]), small_number(parts[1 - month]));
  }
  if (const std::string_view text = tokens[token].text; text.size() == 8 && all_digits(text)) {
    return date_text(small_number(text.substr(0, 4)), small_number(text.substr(4, 2)),
                     small_number(text.substr(6)));
  }
  if (token + 4 < tokens.size() && is_one_of(tokens[token + 1].text, "年 년")) {
    return date_text(number(token), number(token + 2), number(token + 4));
  }
  const size_t year = std::max(number(token + 2), number(token + 3));
  if (const size_t month = month_at(sentence, token)) return date_text(year, month, number(token + 1));
  return number(token) > 0 ? date_text(year, month_at(sentence, token + 1), number(token)) : "";
}

bool is_formal_heading(const Block& block) {
  constexpr size_t deepest_level = 6;
  return block.type == Block::Type::heading && block.level <= deepest_level;
}

// Little but the stamp, as plain text heads its entries: "[2026-05-01 10:00]", "Date: 2026-05-01".
bool is_bare_line(const Note& note, const Sentence& sentence) {
  constexpr std::ptrdiff_t most_words = 6;
  const Block& block = note.block_of(sentence);
  const auto is_word = [](const Token& token) { return token.type != Token::Type::mark; };
  const auto colon = std::ranges::find(sentence.tokens, ":", &Token::text);
  const bool tells_more = std::any_of(colon, sentence.tokens.end(), [&](const Token& token) {
    return is_word(token) && !is_digit(token.text.front());
  });
  return block.type == Block::Type::paragraph && block.end_sentence == block.first_sentence + 1 &&
         std::ranges::count_if(sentence.tokens, is_word) <= most_words && !tells_more &&
         !is_mark(sentence.tokens.back(), ". 。");
}

// "Day 3", "Week 2", or "Yesterday" beside "Today".
void read_period(const Sentence& sentence, size_t token, Stamp& stamp) {
  const CueMatch* const period = sentence.starting_at("journal_period"_cue, token);
  if (period != nullptr && period->last < sentence.tokens.size()) {
    stamp.number = small_number(sentence.tokens[period->last].text);
    stamp.may_plan = stamp.number > 0;
  } else if (token + 1 == sentence.tokens.size()) {
    stamp.number = sentence.has("yesterday"_cue) ? 1 : sentence.has("today"_cue) ? 2 : 0;
  }
  stamp.leads = stamp.leads || stamp.number > 0;
}

std::optional<Stamp> stamp_of(const Note& note, const Sentence& sentence, bool day_first) {
  const bool is_heading = note.block_of(sentence).type == Block::Type::heading;
  Stamp stamp{.block = sentence.block};
  size_t words_before = 0;
  const auto& tokens = sentence.tokens;
  for (size_t i = 0; i < tokens.size() && (is_heading || words_before < 3); ++i) {
    if (tokens[i].type == Token::Type::mark || sentence.covers("date_prefix"_cue, i)) continue;
    const std::string_view text = tokens[i].text;
    if (stamp.date.empty()) {
      stamp.date = date_at(sentence, i, day_first);
      if (is_heading && words_before == 0 && stamp.date.empty()) stamp.day = day_at(sentence, i);
      stamp.leads = stamp.leads || stamp.day > 0 || (!stamp.date.empty() && words_before == 0);
    }
    if (const size_t colon = text.find(':');
        colon != std::string::npos && colon > 0 && !stamp.date.empty() && stamp.time.empty()) {
      stamp.time =
          fmt::format("{:0>2}{}", text.substr(colon - std::min<size_t>(colon, 2), std::min<size_t>(colon, 2)),
                      text.substr(colon, 3));
    }
    if (const CueMatch* entry = sentence.starting_at("journal_entry"_cue, i);
        entry != nullptr && words_before < 3) {
      const auto next = entry->last < tokens.size() ? std::string_view(tokens[entry->last].text) : "";
      if (stamp.number == 0 &&
          date_at(sentence, std::min(entry->last, tokens.size() - 1), day_first).empty()) {
        stamp.number = small_number(next.substr(next.starts_with('#') ? 1 : 0));
      }
      stamp.leads = stamp.leads || is_heading || words_before == 0;
    }
    if (is_heading && words_before == 0 && stamp.number == 0) read_period(sentence, i, stamp);
    ++words_before;
  }
  if ((stamp.date.empty() && stamp.number == 0 && stamp.day == 0) || (!is_heading && !stamp.leads))
    return std::nullopt;
  stamp.is_title =
      is_heading ? stamp.leads && !is_formal_heading(note.block_of(sentence)) : is_bare_line(note, sentence);
  return stamp;
}

bool lies_under(const Note& note, size_t block, size_t top) {
  const Block& entry = note.blocks[top];
  const Block& other = note.blocks[block];
  if (entry.type == Block::Type::heading)
    return other.type != Block::Type::heading || other.level > entry.level;
  return other.parent && *other.parent >= top;
}

Span extent_of(const Note& note, size_t top) {
  size_t last = top;
  while (last + 1 < note.blocks.size() && lies_under(note, last + 1, top)) ++last;
  if (note.blocks[top].type != Block::Type::heading)
    return {note.blocks[top].span.begin, note.blocks[last].span.end};
  // A heading's entry runs up to the next heading, with any fence or rule that closes it.
  const size_t begin = note.blocks[top].span.begin;
  const size_t end = last + 1 < note.blocks.size() ? note.blocks[last + 1].span.begin : note.text.size();
  return {begin, std::max(note.blocks[last].span.end, note.text.find_last_not_of(" \t\r\n", end - 1) + 1)};
}

// A plain title's entry runs up to the next such title, through any capitals or bold lines in it.
Span extent_in(const Note& note, const Stamp& stamp, const std::vector<size_t>& titles) {
  if (!stamp.is_title) return extent_of(note, stamp.block);
  const auto next = std::ranges::upper_bound(titles, stamp.block);
  const size_t end = next != titles.end() ? *next : note.blocks.size();
  size_t last = stamp.block;
  while (last + 1 < end && !is_formal_heading(note.blocks[last + 1])) ++last;
  return {note.blocks[stamp.block].span.begin, note.blocks[last].span.end};
}

// Dates with no year that lie over half a year apart have New Year between them.
void carry_over_new_year(std::vector<Stamp>& stamps) {
  constexpr size_t year = 12 * days_in_month;
  const size_t latest = std::ranges::max(stamps, {}, &Stamp::day).day;
  for (Stamp& stamp : stamps) {
    if (stamp.day > 0 && latest - stamp.day > year / 2) stamp.day += year;
  }
}

// A plan's entries give orders, where a journal's tell what was done.
bool reports_work(const Note& note, const Stamp& stamp) {
  for (size_t block = stamp.block + 1; block < note.blocks.size() && lies_under(note, block, stamp.block);
       ++block) {
    const Sentence* const sentence = note.first_sentence(block);
    if (sentence != nullptr && note.blocks[block].box == Box::none &&
        sentence->find("done_verb"_cue, 0, 2) != nullptr)
      return true;
  }
  return false;
}

bool is_journal(const Note& note, const std::vector<Stamp>& stamps) {
  if (std::ranges::any_of(stamps, [&](const Stamp& stamp) { return stamp.may_plan; })) {
    const Stamp& last = *std::ranges::max_element(stamps, {}, &Stamp::number);
    if (!reports_work(note, last)) return false;
  }
  const auto leading = std::ranges::count_if(stamps, &Stamp::leads);
  const Sentence& first = *note.first_sentence(stamps.front().block);
  if (note.is_under(first, "pending_section"_cue) && !note.is_under(first, "journal_section"_cue))
    return false;
  if (note.is_under(first, "lasting_section"_cue) && !first.has("journal_entry"_cue)) return false;
  if (note.block_of(first).type == Block::Type::heading) return leading >= 2 || stamps.size() >= 3;
  const bool is_plain = stamps.front().is_title || !note.block_of(first).heading;
  return stamps.size() >= (is_plain || note.is_under(first, "journal_section"_cue) ? 2 : 3);
}

}  // namespace

std::vector<JournalEntry> find_journal(const Note& note) {
  using Siblings = std::tuple<Block::Type, size_t, std::optional<size_t>, bool>;
  const bool day_first = puts_day_first(note);
  std::vector<size_t> titles;
  std::map<Siblings, std::vector<Stamp>> groups;
  for (size_t i = 0; i < note.blocks.size(); ++i) {
    const Block& block = note.blocks[i];
    const Sentence* const sentence = note.first_sentence(i);
    if (sentence == nullptr || block.box == Box::open || block.type == Block::Type::code_line) continue;
    const auto stamp = stamp_of(note, *sentence, day_first);
    if (!stamp) continue;
    // "Open issues (2026-05-01)" is a section that carries its date, not an entry.
    if (!stamp->leads && (sentence->has("pending_section"_cue) || sentence->has("lasting_section"_cue)))
      continue;
    auto heading = block.heading;
    while (stamp->is_title && heading && !is_formal_heading(note.blocks[*heading]))
      heading = note.blocks[*heading].heading;
    if (stamp->is_title) titles.push_back(i);
    groups[{block.type, block.level, heading, stamp->is_title}].push_back(*stamp);
  }
  std::vector<JournalEntry> entries;
  for (auto& [siblings, stamps] : groups) {
    if (!is_journal(note, stamps)) continue;
    if (std::ranges::all_of(stamps, &Stamp::number)) {
      const auto newest = std::ranges::max(stamps, {}, &Stamp::number).number;
      for (const Stamp& stamp : stamps)
        entries.push_back({stamp.block, extent_in(note, stamp, titles), stamp.date, stamp.number < newest});
      continue;
    }
    carry_over_new_year(stamps);
    // Of entries with one date, the newest lies on the side towards which the dates rise.
    const auto direction = stamps.back().order() <=> stamps.front().order();
    if (direction > 0) std::ranges::reverse(stamps);
    const Stamp& newest = *std::ranges::max_element(stamps, {}, &Stamp::order);
    for (const Stamp& stamp : stamps) {
      const bool superseded = stamp.order() < newest.order() || (direction != 0 && &stamp != &newest);
      entries.push_back({stamp.block, extent_in(note, stamp, titles), stamp.date, superseded});
    }
  }
  std::ranges::sort(entries, {}, &JournalEntry::block);
  return entries;
}

}  // namespace carry::read
