#include "read/journal/newest.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace carry::read {
namespace {

/// One way to read all of a journal's stamps.
struct Reading {
  size_t dates = 0;  ///< Indexes Stamp::dates.
  /// "2:15" is in the afternoon, and a January beside a December of the same year was given last year's
  /// number.
  bool is_lenient = false;
};

struct Moment {
  size_t entry = 0;
  Date date;
  std::optional<size_t> seconds;
  size_t number = 0;
};

bool is_possible(const std::vector<Stamp>& stamps, size_t reading) {
  return std::ranges::all_of(stamps,
                             [&](const Stamp& stamp) { return stamp.dates[reading] || !stamp.date(); });
}

// Dates with no year that lie over half a year apart have New Year between them.
void carry_over_new_year(std::vector<Moment>& moments, bool is_lenient) {
  constexpr size_t half_year = 6;
  constexpr size_t nearly_a_year = 10;
  const Date latest = std::ranges::max(moments, {}, &Moment::date).date;
  if (latest.year != 0 && !is_lenient) return;
  const auto is_just_after = [&](const Moment& moment) {
    return moment.date.year == latest.year &&
           latest.month - moment.date.month >= (latest.year == 0 ? half_year + 1 : nearly_a_year);
  };
  const auto leaps = [&](const Moment& left, const Moment& right) {
    return is_just_after(left) != is_just_after(right) && std::max(left.date, right.date) == latest;
  };
  if (latest.year != 0 && std::adjacent_find(moments.begin(), moments.end(), leaps) == moments.end()) return;
  for (Moment& moment : moments) moment.date.year += is_just_after(moment) ? 1U : 0U;
}

// Entries with a full date, with only a day, and with only a number cannot be compared with one another.
std::map<int, std::vector<Moment>> comparable_moments(const std::vector<Stamp>& stamps, Reading reading) {
  constexpr size_t half_day = size_t{12} * 60 * 60;
  std::vector<size_t> numbers(stamps.size());
  std::ranges::transform(stamps, numbers.begin(), &Stamp::number);
  std::ranges::sort(numbers);
  const bool is_counted =
      numbers.front() > 0 && std::adjacent_find(numbers.begin(), numbers.end()) == numbers.end();
  // Numbers that run through the journal are a reading of their own.
  const bool by_number =
      is_counted && (reading.is_lenient ||
                     !std::ranges::all_of(stamps, [](const Stamp& stamp) { return stamp.date().year > 0; }));
  std::map<int, std::vector<Moment>> sorts;
  for (size_t i = 0; i < stamps.size(); ++i) {
    const Stamp& stamp = stamps[i];
    Moment moment{i, stamp.date(reading.dates), stamp.seconds, stamp.number};
    if (by_number) moment = {.entry = i, .number = stamp.number};
    if (moment.seconds && reading.is_lenient && stamp.may_be_afternoon) *moment.seconds += half_day;
    sorts[(moment.date ? 1 : 0) + (moment.date.year > 0 ? 1 : 0)].push_back(moment);
  }
  for (auto& [sort, moments] : sorts) {
    if (sort > 0) carry_over_new_year(moments, reading.is_lenient);
  }
  return sorts;
}

// The entries that no other is known to follow, in the order of the text.
std::vector<Moment> latest_of(std::vector<Moment> moments) {
  const Date date = std::ranges::max(moments, {}, &Moment::date).date;
  std::erase_if(moments, [&](const Moment& moment) { return moment.date < date; });
  const auto seconds = std::ranges::max(moments, {}, &Moment::seconds).seconds;
  std::erase_if(moments, [&](const Moment& moment) { return moment.seconds && moment.seconds < seconds; });
  const size_t number = std::ranges::max(moments, {}, &Moment::number).number;
  std::erase_if(moments, [&](const Moment& moment) { return moment.number > 0 && moment.number < number; });
  return moments;
}

// Of entries with one date, the newest lies on the side towards which the dates rise, if they all do.
void keep_growing_end(const std::vector<Moment>& all, std::vector<Moment>& latest) {
  if (latest.size() == all.size()) return;
  const auto order = [](const Moment& moment) {
    return std::pair(moment.date, moment.date ? 0 : moment.number);
  };
  const bool rises = std::ranges::is_sorted(all, {}, order);
  const bool falls = std::ranges::is_sorted(all, std::ranges::greater{}, order);
  if (rises != falls) latest = {rises ? latest.back() : latest.front()};
}

}  // namespace

size_t likely_reading(const std::vector<Stamp>& stamps) {
  for (size_t reading = 0; reading < stamps.front().dates.size(); ++reading) {
    if (is_possible(stamps, reading)) return reading;
  }
  return 0;
}

std::vector<bool> newest_entries(const std::vector<Stamp>& stamps, const std::vector<bool>& written_last) {
  std::vector<bool> by_stamps(stamps.size());
  std::vector<bool> by_both(stamps.size());
  const bool is_mixed = !is_possible(stamps, likely_reading(stamps));
  for (size_t dates = 0; dates < stamps.front().dates.size(); ++dates) {
    if (!is_mixed && !is_possible(stamps, dates)) continue;
    for (const bool is_lenient : {false, true}) {
      for (const auto& [sort, moments] : comparable_moments(stamps, {dates, is_lenient})) {
        std::vector<Moment> latest = latest_of(moments);
        std::vector<Moment> added = latest;
        std::erase_if(added, [&](const Moment& moment) { return !written_last[moment.entry]; });
        for (const Moment& moment : added) by_both[moment.entry] = true;
        keep_growing_end(moments, latest);
        for (const Moment& moment : latest) by_stamps[moment.entry] = true;
      }
    }
  }
  if (std::ranges::count(by_both, true) > 0) return by_both;
  // The entry that was added last may have a wrong date, or fill in an earlier day.
  for (size_t i = 0; i < stamps.size(); ++i) by_stamps[i] = by_stamps[i] || written_last[i];
  return by_stamps;
}

}  // namespace carry::read
