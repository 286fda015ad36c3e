#include "workspace/note_series.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/os/file.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/roles.hpp"
#include "workspace/note_names.hpp"

namespace carry::workspace {
namespace {

using NameWords = std::vector<std::string>;
using NameOrder = std::vector<unsigned long>;

constexpr std::string_view counting_words = "session handoff handover carry day v";

struct NameStamp {
  size_t first_word = 0;
  std::vector<unsigned long> day_first;
  std::vector<unsigned long> month_first;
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

// A time of day straight after a date, and the number of a session or part anywhere after it. Other numbers
// belong to the title.
void add_time_in_name(const NameWords& words, size_t begin, NameOrder& order) {
  constexpr unsigned long half_day = 12;
  if (begin < words.size() && words[begin] == "t") ++begin;
  size_t end = begin;
  while (end < words.size() && all_digits(words[end])) order.push_back(number_in_name(words, end++));
  if (end > begin && end < words.size() && is_one_of(words[end], "am pm")) {
    const unsigned long scale = words[begin].size() > 2 ? 100 : 1;
    unsigned long& hour = order[order.size() - (end - begin)];
    hour = hour % (half_day * scale) + (words[end] == "pm" ? half_day * scale : 0);
  }
  for (size_t at = end + 1; at < words.size(); ++at) {
    if (all_digits(words[at]) && (words[at - 1] == "part" || is_one_of(words[at - 1], counting_words)))
      order.push_back(number_in_name(words, at));
  }
}

// Year, month and day of the date that starts at a word, then its time.
NameOrder date_in_name(const NameWords& words, size_t at, bool day_first) {
  const auto number = [&](size_t offset) { return number_in_name(words, at + offset); };
  NameOrder date;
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
  } else if (number(0) != 0 && number(1) != 0 && is_year_in_name(number(2))) {
    const bool starts_with_day = number(0) > 12 || (day_first && number(1) <= 12);
    date = {number(2), number(starts_with_day ? 1 : 0), number(starts_with_day ? 0 : 1)};
  }
  if (date.empty() || date[1] < 1 || date[1] > 12 || date[2] > 31) return {};
  add_time_in_name(words, at + length, date);
  return date;
}

std::optional<NameStamp> stamp_of(const NameWords& words, bool may_lead_with_number) {
  // A date that starts with its year goes first, so that "session-3-2026-05-01" is not read from the 3.
  for (const bool starts_with_year : {true, false}) {
    for (size_t at = 0; at < words.size(); ++at) {
      if (is_year_in_name(number_in_name(words, at)) != starts_with_year) continue;
      if (auto date = date_in_name(words, at, true); !date.empty() && (!starts_with_year || date[2] != 0))
        return NameStamp{at, std::move(date), date_in_name(words, at, false)};
    }
  }
  for (size_t at = 0; at < words.size(); ++at) {
    if (auto month = date_in_name(words, at, true); !month.empty()) return NameStamp{at, month, month};
    const bool counts_sessions = at == 0 ? may_lead_with_number : is_one_of(words[at - 1], counting_words);
    const NameOrder number = {number_in_name(words, at)};
    if (counts_sessions && all_digits(words[at])) return NameStamp{at, number, number};
  }
  return std::nullopt;
}

/// Tells which of two files was written later.
class Arrivals {
 public:
  Arrivals(git::Repository& repository, git::Snapshot& files) : repository_(&repository), files_(&files) {}

  bool came_after(const std::string& later, const std::string& earlier) {
    const git::Commit* const first = commit_adding(earlier);
    if (first != nullptr && repository_->at(first->id).exists(later)) return false;
    const git::Commit* const second = commit_adding(later);
    if (first != nullptr && second != nullptr) return repository_->at(second->id).exists(earlier);
    return (second != nullptr ? second->time : modified(later)) >
           (first != nullptr ? first->time : modified(earlier));
  }
  /// A copy gives files any times, so those settle ties but never overrule names.
  bool is_committed(const std::string& path) { return commit_adding(path) != nullptr; }

 private:
  // Null if the file is not committed.
  const git::Commit* commit_adding(const std::string& path) {
    const auto [entry, is_new] = commits_.try_emplace(path, nullptr);
    git::FileHistory history(*repository_, files_->commit(), path);
    for (size_t index = 0; is_new; ++index) {
      const auto version = history.version(index);
      if (!version || version->path != path) break;
      entry->second = repository_->commit(version->commit);
    }
    return entry->second;
  }

  int64_t modified(const std::string& path) const {
    return os::inspect_target(join_path(repository_->root(), path)).modified;
  }

  git::Repository* repository_;
  git::Snapshot* files_;
  std::map<std::string, const git::Commit*> commits_;
};

using Series = std::map<std::string, SeriesPlace>;  // by path

// The last by each reading of the names, and any that came after all of those, whatever its name says.
std::set<std::string> newest_of(const Series& series, Arrivals& arrivals) {
  constexpr size_t most_compared = 32;
  std::set<std::string> by_name;
  for (const auto reading : {&SeriesPlace::day_first, &SeriesPlace::month_first}) {
    NameOrder last;
    for (const auto& [path, place] : series) last = std::max(last, place.*reading);
    for (const auto& [path, place] : series) {
      // A name with only the day may be later than one with the time too.
      const NameOrder& order = place.*reading;
      if (std::ranges::mismatch(order, last).in1 == order.end()) by_name.insert(path);
    }
  }
  if (by_name.size() > most_compared) return by_name;
  std::set<std::string> newest;
  for (const std::string& path : by_name) {
    const auto is_later = [&](const auto& other) {
      return other != path && arrivals.came_after(other, path);
    };
    if (std::ranges::none_of(by_name, is_later)) newest.insert(path);
  }
  if (newest.empty()) return by_name;
  const std::set<std::string> rivals = newest;
  for (const auto& entry : series) {
    const auto is_earlier = [&](const auto& rival) { return arrivals.came_after(entry.first, rival); };
    if (newest.size() < most_compared && !by_name.contains(entry.first) &&
        arrivals.is_committed(*rivals.begin()) && std::ranges::all_of(rivals, is_earlier))
      newest.insert(entry.first);
  }
  return newest;
}

}  // namespace

SeriesPlace series_place(std::string_view path) {
  SeriesPlace place;
  auto parts = split(folder_of(path), '/');
  parts.push_back(file_stem(path));
  const auto role = role_folder_of(path);
  for (size_t index = 0; index < parts.size(); ++index) {
    auto words = name_words(parts[index]);
    // What follows a date is that day's title, so only the words before it name the series.
    const bool is_phase = index > 0 && parts[index - 1] == "phases";
    const auto stamp = stamp_of(words, is_phase || index + 1 == parts.size());
    if (stamp && parts[index] != role) {
      words.resize(stamp->first_word);
      std::ranges::copy(stamp->day_first, std::back_inserter(place.day_first));
      std::ranges::copy(stamp->month_first, std::back_inserter(place.month_first));
    }
    place.series += join(words, " ") + "/";
  }
  return place;
}

void keep_newest_of_each_series(git::Repository& repository, git::Snapshot& files,
                                std::vector<std::string>& paths) {
  std::map<std::string, Series> all;
  for (const std::string& path : paths) {
    // Messages and tasks are dated too, but none replaces another.
    if (is_message(path) || is_task_file({}, path)) continue;
    if (const SeriesPlace place = series_place(path); place.is_numbered()) all[place.series][path] = place;
  }
  Arrivals arrivals(repository, files);
  std::set<std::string> replaced;
  for (const auto& [name, series] : all) {
    if (series.size() == 1) continue;
    const std::set<std::string> newest = newest_of(series, arrivals);
    for (const auto& [path, place] : series) {
      if (!newest.contains(path)) replaced.insert(path);
    }
  }
  std::erase_if(paths, [&](const std::string& path) { return replaced.contains(path); });
}

}  // namespace carry::workspace
