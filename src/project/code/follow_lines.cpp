#include "carry/project/follow_lines.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "carry/base/text.hpp"
#include "carry/git/types.hpp"
#include "carry/text/stems.hpp"

namespace carry::project {
namespace {

std::vector<std::string_view> sorted_words(std::string_view line) {
  std::vector<std::string_view> words;
  for (size_t at = 0; at < line.size(); ++at) {
    const size_t start = at;
    while (at < line.size() && is_identifier_char(line[at])) ++at;
    if (at > start) words.push_back(line.substr(start, at - start));
  }
  std::ranges::sort(words);
  return words;
}

class LineDiff {
 public:
  LineDiff(std::string_view before, std::string_view after)
      : before_(split_lines(before)), after_(split_lines(after)), hunks_(git::diff_lines(before, after)) {}

  /// The hunk that removed a line; null if it was kept.
  const git::Hunk* hunk_of(size_t line) const {
    const git::Hunk* hunk = last_hunk_from(line);
    return hunk != nullptr && line < hunk->old_start + hunk->old_count ? hunk : nullptr;
  }

  std::optional<size_t> place_of(size_t line) const {
    if (const git::Hunk* hunk = hunk_of(line)) {
      const auto moved = only_copy(trim(before_[line - 1]));
      return moved ? moved : most_alike(line, *hunk);
    }
    const git::Hunk* above = last_hunk_from(line);
    if (above == nullptr) return line;
    return line - (above->old_start + above->old_count) + above->new_start + above->new_count;
  }

  bool has_words(size_t line) const { return std::ranges::any_of(before_[line - 1], is_alphanumeric); }

 private:
  const git::Hunk* last_hunk_from(size_t line) const {
    const auto next = std::ranges::upper_bound(hunks_, line, {}, &git::Hunk::old_start);
    return next == hunks_.begin() ? nullptr : &*std::prev(next);
  }

  std::optional<size_t> only_copy(std::string_view text) const {
    constexpr size_t least_telling_bytes = 10;
    if (text.size() < least_telling_bytes || std::ranges::count(before_, text, trim) != 1 ||
        std::ranges::count(after_, text, trim) != 1) {
      return std::nullopt;
    }
    return static_cast<size_t>(std::ranges::find(after_, text, trim) - after_.begin()) + 1;
  }

  std::optional<size_t> most_alike(size_t line, const git::Hunk& hunk) const {
    constexpr size_t most_candidates = 200;
    const std::vector<std::string_view> words = sorted_words(before_[line - 1]);
    std::optional<size_t> best;
    constexpr double just_under_half = 0.49;
    double best_likeness = just_under_half;
    for (size_t at = hunk.new_start; at < hunk.new_start + std::min(hunk.new_count, most_candidates); ++at) {
      const std::vector<std::string_view> others = sorted_words(after_.at(at - 1));
      std::vector<std::string_view> shared;
      std::ranges::set_intersection(words, others, std::back_inserter(shared));
      const double alike = likeness(shared.size(), words.size(), others.size());
      if (alike > best_likeness) {
        best = at;
        best_likeness = alike;
      }
    }
    return best;
  }

  std::vector<std::string_view> before_;
  std::vector<std::string_view> after_;
  std::vector<git::Hunk> hunks_;
};

}  // namespace

Followed follow_lines(std::string_view before, std::string_view after, read::LineRange lines) {
  constexpr size_t most_tries = 40;
  const LineDiff diff(before, after);
  // A blank line or a lone brace matches anywhere, so a range is held by its outermost lines with words.
  const auto end_from = [&](bool top) -> std::optional<size_t> {
    for (size_t step = 0; step < std::min(lines.size(), most_tries); ++step) {
      const size_t line = top ? lines.first + step : lines.last - step;
      if (lines.size() > 1 && !diff.has_words(line)) continue;
      if (const auto place = diff.place_of(line))
        return top ? *place - std::min(step, *place - 1) : *place + step;
    }
    return std::nullopt;
  };
  const auto first = end_from(true);
  if (!first) {
    const git::Hunk* hunk = diff.hunk_of(lines.first);
    if (hunk == nullptr && !diff.has_words(lines.first)) return {.is_replaced = true};
    return {.is_replaced = hunk != nullptr && hunk->new_start <= lines.last &&
                           lines.first < hunk->new_start + hunk->new_count};
  }
  const auto last = end_from(false);
  return {read::LineRange{*first, last && *last >= *first ? *last : *first + lines.size() - 1}};
}

}  // namespace carry::project
