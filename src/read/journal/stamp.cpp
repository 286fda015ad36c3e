#include "read/journal/stamp.hpp"

#include <algorithm>

#include "read/tokens.hpp"

namespace carry::read {
namespace {

using Dates = decltype(Stamp::dates);

size_t small_number(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  return digits == 0 || digits > 4 ? 0 : std::stoul(std::string(text.substr(0, digits)));
}

Date real_date(size_t year, size_t month, size_t day) {
  const bool is_real = year >= 1990 && year <= 2200 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  return is_real ? Date{year, month, day} : Date{};
}

Dates only(Date date) {
  return {date, date, date};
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

// "May 1" or "1 May".
Date day_at(const Sentence& sentence, size_t token) {
  if (token + 1 >= sentence.tokens.size()) return {};
  const bool month_leads = month_at(sentence, token) > 0;
  const size_t month = month_at(sentence, month_leads ? token : token + 1);
  const size_t day = small_number(sentence.tokens[month_leads ? token + 1 : token].text);
  return month > 0 && day > 0 && day <= 31 ? Date{0, month, day} : Date{};
}

// 2026-05-01, 01.05.2026, 5/1/2026 or 01/05/26. Without its century, a date must not look like a version.
Dates dates_in_parts(const std::vector<std::string_view>& parts, char separator) {
  constexpr size_t century = 2000;
  const size_t first = small_number(parts[0]);
  const size_t second = small_number(parts[1]);
  const size_t third = small_number(parts[2]);
  if (parts[0].size() == 4) return only(real_date(first, second, third));
  const bool is_padded = parts[0].size() == 2 && parts[1].size() == 2;
  const bool lacks_century = parts.size() == 3 && parts[2].size() == 2 && (is_padded || separator == '/');
  const size_t year = lacks_century ? century + third : third;
  if (separator == '.') return only(real_date(year, second, first));
  return {real_date(year, second, first), real_date(year, first, second),
          lacks_century && is_padded ? real_date(century + first, second, third) : Date{}};
}

// Those forms, 20260501, May 1, 2026, 1 May 2026, 1. Mai 2026 or 2026年5月1日.
Dates dates_at(const Sentence& sentence, size_t token) {
  const auto& tokens = sentence.tokens;
  const auto number = [&](size_t i) { return i < tokens.size() ? small_number(tokens[i].text) : 0; };
  for (const char separator : {'-', '/', '.'}) {
    if (const auto parts = split(tokens[token].text, separator); parts.size() >= 3)
      return dates_in_parts(parts, separator);
  }
  if (const std::string_view text = tokens[token].text; text.size() == 8 && all_digits(text)) {
    return only(real_date(small_number(text.substr(0, 4)), small_number(text.substr(4, 2)),
                          small_number(text.substr(6))));
  }
  if (token + 4 < tokens.size() && is_one_of(tokens[token + 1].text, "年 년"))
    return only(real_date(number(token), number(token + 2), number(token + 4)));
  if (const size_t month = month_at(sentence, token))
    return only(real_date(std::max(number(token + 2), number(token + 3)), month, number(token + 1)));
  const bool has_link = token + 1 < tokens.size() && is_one_of(tokens[token + 1].folded, ". of de");
  const size_t month = token + (has_link ? 2 : 1);
  return only(
      real_date(std::max(number(month + 1), number(month + 2)), month_at(sentence, month), number(token)));
}

// "14:05", "2026-05-01T14:05:09Z", "2:05 PM", "2:05pm" or "2 p.m.".
void read_time(const Sentence& sentence, size_t token, Stamp& stamp) {
  constexpr size_t half_day = 12;
  const std::string_view text = sentence.tokens[token].folded;
  const std::string_view next =
      token + 1 < sentence.tokens.size() ? std::string_view(sentence.tokens[token + 1].folded) : "";
  const auto says = [&](std::string_view half) {
    return replace_all(text, ".", "").ends_with(half) || replace_all(next, ".", "") == half;
  };
  const size_t colon = text.find(':');
  const size_t end = std::min(colon, text.find_first_not_of("0123456789"));
  const auto hours = colon == std::string_view::npos ? text.substr(0, end) : text.substr(0, colon);
  const auto digits = hours.substr(hours.find_last_not_of("0123456789") + 1);
  const bool has_half = says("am") || says("pm");
  if (digits.empty() || digits.size() > 2 || (colon == std::string_view::npos && !has_half)) return;
  size_t hour = small_number(digits);
  if (has_half) hour = hour % half_day + (says("pm") ? half_day : 0);
  const auto rest = split(colon == std::string_view::npos ? "" : text.substr(colon + 1), ':');
  const auto part = [&](size_t index) { return index < rest.size() ? small_number(rest[index]) : 0; };
  stamp.seconds = (hour * 60 + part(0)) * 60 + part(1);
  stamp.may_be_afternoon = !has_half && digits.size() == 1 && hour < 8;
}

// Little but the stamp, as plain text heads its entries: "[2026-05-01 10:00]", "Date: 2026-05-01".
bool is_bare_line(const Note& note, const Sentence& sentence) {
  constexpr std::ptrdiff_t most_words = 6;
  const Block& block = note.block_of(sentence);
  const auto is_word = [](const Token& token) { return token.type != Token::Type::mark; };
  const auto colon = std::ranges::find(sentence.tokens, ":", &Token::text);
  const bool tells_more = std::any_of(colon, sentence.tokens.end(), [&](const Token& token) {
    return is_word(token) && !is_digit(token.text.front()) && !is_one_of(token.folded, "am pm");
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

// The 12 of "Session 12" or "Session #12", but nothing of "Session 12/05/2026".
size_t number_after(const Sentence& sentence, const CueMatch& entry) {
  if (entry.last == sentence.tokens.size() || Stamp{.dates = dates_at(sentence, entry.last)}.date()) return 0;
  const std::string_view next = sentence.tokens[entry.last].text;
  return small_number(next.substr(next.starts_with('#') ? 1 : 0));
}

}  // namespace

Date Stamp::date(size_t reading) const {
  for (size_t step = 0; step < dates.size(); ++step) {
    if (const Date found = dates[(reading + step) % dates.size()]) return found;
  }
  return {};
}

bool is_formal_heading(const Block& block) {
  constexpr size_t deepest_level = 6;
  return block.type == Block::Type::heading && block.level <= deepest_level;
}

std::optional<Stamp> stamp_of(const Note& note, const Sentence& sentence) {
  constexpr size_t leading_words = 3;
  const bool is_heading = note.block_of(sentence).type == Block::Type::heading;
  const auto has_digit = [](const Token& token) { return std::ranges::any_of(token.text, is_digit); };
  if (!is_heading && std::ranges::none_of(sentence.tokens, has_digit)) return std::nullopt;
  Stamp stamp{.block = sentence.block};
  size_t words_before = 0;
  const auto& tokens = sentence.tokens;
  // A time may follow a date of three words.
  const auto goes_on = [&] { return words_before < (stamp.date() ? 2 * leading_words : leading_words); };
  for (size_t i = 0; i < tokens.size() && (is_heading || goes_on()); ++i) {
    if (tokens[i].type == Token::Type::mark || sentence.covers("date_prefix"_cue, i)) continue;
    if (stamp.date().year == 0) {
      const Dates dates = dates_at(sentence, i);
      if (!stamp.date() || Stamp{.dates = dates}.date()) stamp.dates = dates;
      if (is_heading && words_before == 0 && !stamp.date()) stamp.dates = only(day_at(sentence, i));
      stamp.leads = stamp.leads || (stamp.date() && words_before == 0);
    }
    if (stamp.date() && !stamp.seconds) read_time(sentence, i, stamp);
    if (const CueMatch* entry = sentence.starting_at("journal_entry"_cue, i);
        entry != nullptr && (words_before < leading_words || (is_heading && stamp.date()))) {
      if (stamp.number == 0) stamp.number = number_after(sentence, *entry);
      stamp.leads = stamp.leads || (is_heading && words_before < leading_words) || words_before == 0;
    }
    if (is_heading && words_before == 0 && stamp.number == 0) read_period(sentence, i, stamp);
    ++words_before;
  }
  if ((!stamp.date() && stamp.number == 0) || (!is_heading && !stamp.leads)) return std::nullopt;
  stamp.is_title =
      is_heading ? stamp.leads && !is_formal_heading(note.block_of(sentence)) : is_bare_line(note, sentence);
  return stamp;
}

}  // namespace carry::read
