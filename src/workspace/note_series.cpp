#include <algorithm>
#include <optional>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "workspace/note_names.hpp"

namespace carry::workspace {
namespace {

using NameWords = std::vector<std::string>;

struct NameStamp {
  size_t first_word = 0;
  std::vector<unsigned long> order;
};

// 0 for anything but a short run of digits.
unsigned long number_in_name(const NameWords& words, size_t at) {
  constexpr size_t most_digits = 9;
  const bool is_number = at < words.size() && words[at].size() <= most_digits && all_digits(words[at]);
  return is_number ? std::stoul(words[at]) : 0;
}

unsigned long month_in_name(const NameWords& words, size_t at) {
  static const auto months =
      split("january february march april may june july august september october november december", ' ');
  if (at >= words.size() || words[at].size() < 3) return 0;
  const auto found =
      std::ranges::find_if(months, [&](std::string_view month) { return month.starts_with(words[at]); });
  return found == months.end() ? 0 : static_cast<unsigned long>(found - months.begin()) + 1;
}

bool is_year_in_name(unsigned long number) {
  return number >= 1990 && number < 2200;
}

// Year, month and day of the date that starts at a word, then the numbers after it, such as a time.
std::vector<unsigned long> date_in_name(const NameWords& words, size_t at) {
  const auto number = [&](size_t offset) { return number_in_name(words, at + offset); };
  std::vector<unsigned long> date;
  size_t length = 3;
  if (is_year_in_name(number(0) / 10000)) {
    date = {number(0) / 10000, number(0) / 100 % 100, number(0) % 100};
    length = 1;
  } else if (is_year_in_name(number(0))) {
    date = {number(0), number(1) + month_in_name(words, at + 1), number(2)};
  } else if (month_in_name(words, at) != 0 && number(1) != 0) {
    const bool has_day = !is_year_in_name(number(1));
    date = {number(has_day ? 2 : 1), month_in_name(words, at), has_day ? number(1) : 0};
  } else if (number(0) != 0 && month_in_name(words, at + 1) != 0) {
    date = {number(2), month_in_name(words, at + 1), number(0)};
  }
  if (date.empty() || date[1] < 1 || date[1] > 12 || date[2] > 31) return {};
  for (size_t next = at + length; next < words.size(); ++next) {
    if (all_digits(words[next])) date.push_back(number_in_name(words, next));
  }
  return date;
}

std::optional<NameStamp> stamp_of(const NameWords& words, bool may_lead_with_number) {
  for (size_t at = 0; at < words.size(); ++at) {
    if (auto date = date_in_name(words, at); !date.empty()) return NameStamp{at, std::move(date)};
  }
  for (size_t at = 0; at < words.size(); ++at) {
    const bool counts_sessions =
        at == 0 ? may_lead_with_number : is_one_of(words[at - 1], "session handoff handover carry day v");
    if (counts_sessions && all_digits(words[at])) return NameStamp{at, {number_in_name(words, at)}};
  }
  return std::nullopt;
}

}  // namespace

SeriesPlace series_place(std::string_view path) {
  SeriesPlace place;
  auto parts = split(folder_of(path), '/');
  parts.push_back(file_stem(path));
  for (size_t index = 0; index < parts.size(); ++index) {
    auto words = name_words(parts[index]);
    // What follows a date is that day's title, so only the words before it name the series.
    const bool is_phase = index > 0 && parts[index - 1] == "phases";
    if (const auto stamp = stamp_of(words, is_phase || index + 1 == parts.size())) {
      words.resize(stamp->first_word);
      place.order.insert(place.order.end(), stamp->order.begin(), stamp->order.end());
    }
    place.series += join(words, " ") + "/";
  }
  return place;
}

}  // namespace carry::workspace
