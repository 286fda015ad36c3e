#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/project/version.hpp"

namespace carry::project {
namespace {

using Parts = std::vector<long>;

/// The first version that differs within the first `kept` parts: 1.3 for 1.2.7 and 2.
Parts next_after(Parts parts, size_t kept) {
  parts.resize(std::clamp<size_t>(kept, 1, parts.size()));
  ++parts.back();
  return parts;
}

bool is_before(Parts left, Parts right) {
  const size_t size = std::max(left.size(), right.size());
  left.resize(size);
  right.resize(size);
  return left < right;
}

/// Where the versions that a sign allows end; nothing if they do not.
std::optional<Parts> end_for(std::string_view sign, const Parts& parts) {
  if (sign.starts_with('>')) return std::nullopt;
  if (sign == "<") return parts;
  if (sign == "~") return next_after(parts, 2);
  if (sign == "~=" || sign == "~>") return next_after(parts, parts.size() - 1);
  if (sign != "^") return next_after(parts, parts.size());
  const auto first_nonzero = std::ranges::find_if(parts, [](long part) { return part != 0; });
  return next_after(parts, static_cast<size_t>(first_nonzero - parts.begin()) + 1);
}

/// Maven's "[1.0,2.0)" and npm's "1.0 - 2.0", as comparisons.
std::string as_comparisons(std::string_view text) {
  const auto ends = split(text, ',');
  if (ends.size() == 2 && (text.starts_with('[') || text.starts_with('(')) && !ends[1].empty()) {
    const std::string_view high = trim(ends[1].substr(0, ends[1].size() - 1));
    const std::string low = ">=" + std::string(ends[0].substr(1));
    return high.empty() ? low : low + (text.ends_with(']') ? " <=" : " <") + std::string(high);
  }
  return contains(text, " - ") ? ">=" + replace_all(text, " - ", " <=") : std::string(text);
}

}  // namespace

std::optional<VersionRange::Interval> VersionRange::read_interval(std::string_view text) {
  const std::string comparisons = as_comparisons(trim(text));
  Interval interval;
  for (std::string_view rest = comparisons; !rest.empty();) {
    const size_t start = std::min(rest.find_first_not_of("<>=!~^ "), rest.size());
    const size_t end = std::min(rest.find_first_of(" ,", start), rest.size());
    const std::string_view sign = trim(rest.substr(0, start));
    const auto version = read_version(rest.substr(start, end - start));
    rest = trim(rest.substr(std::min(end + 1, rest.size())));
    if (!version) return std::nullopt;
    if (sign == "!=") continue;
    if (!sign.starts_with('<')) interval.low = *version;
    const std::optional<Parts> limit = end_for(sign, version->parts);
    if (limit && (!interval.end || is_before(*limit, *interval.end))) interval.end = limit;
  }
  return interval.low.parts.empty() ? std::nullopt : std::optional(interval);
}

std::optional<VersionRange> VersionRange::read(std::string_view text) {
  VersionRange range;
  const std::string alternatives = replace_all(replace_all(text, "||", "|"), " or ", "|");
  for (const std::string_view alternative : split(alternatives, '|')) {
    auto interval = read_interval(alternative);
    if (!interval) return std::nullopt;
    range.intervals_.push_back(std::move(*interval));
  }
  std::ranges::sort(range.intervals_, {}, [](const Interval& interval) { return interval.low.parts; });
  return range.intervals_.empty() ? std::nullopt : std::optional(range);
}

bool VersionRange::starts_at(const Version& claimed) const {
  return std::ranges::any_of(intervals_,
                             [&](const Interval& interval) { return agrees(claimed, interval.low); });
}

bool VersionRange::allows(const Version& claimed) const {
  return starts_at(claimed) || std::ranges::any_of(intervals_, [&](const Interval& interval) {
           // "18+" is true of a project that is at 20, but not of one that needs 20 or later.
           if (is_before(claimed.parts, interval.low.parts))
             return claimed.is_open && interval.end.has_value();
           return claimed.parts != interval.low.parts &&
                  (!interval.end || is_before(claimed.parts, *interval.end));
         });
}

}  // namespace carry::project
