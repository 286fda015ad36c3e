#include <array>
#include <cmath>

#include "carry/base/text.hpp"
#include "carry/project/measure.hpp"
#include "carry/read/number.hpp"

namespace carry::project {
namespace {

std::string noun_of(const Measure& measure, size_t amount) {
  constexpr std::array nouns = {
      "file|files",
      "folder|folders",
      "entry|entries",
      "line|lines",
      "byte|bytes",
      "test|tests",
      "test file|test files",
      "test script|test scripts",
      "function|functions",
      "type|types",
      "message|messages",
      "checkbox|checkboxes",
      "open item|open items",
      "ticked item|ticked items",
      "list item|list items",
      "section|sections",
      "row|rows",
      "column|columns",
      "blank cell|blank cells",
      "distinct value|distinct values",
  };
  static_assert(nouns.size() == static_cast<size_t>(What::sum));
  std::string noun(split(nouns.at(static_cast<size_t>(measure.what)), '|').at(amount == 1 ? 0 : 1));
  if (measure.what == What::lines && measure.skips_filler) return "non-blank " + noun;
  if (measure.what == What::files && !measure.extensions.empty())
    return fmt::format(".{} {}", measure.extensions, noun);
  return noun;
}

std::string statistic_in_words(const Measure& measure, double amount) {
  constexpr std::array names = {"total", "mean", "median", "highest", "lowest"};
  return fmt::format(
      "a {} {} of {:.10g}", names.at(static_cast<size_t>(measure.what) - static_cast<size_t>(What::sum)),
      shortened(measure.column, 60), std::abs(amount) < 1 ? amount : std::round(amount * 100) / 100);
}

}  // namespace

std::string in_words(const Measure& measure, double amount) {
  constexpr double kilobyte = 1024;
  if (measure.what == What::bytes && amount >= kilobyte) return read::plain(amount / kilobyte) + " KB";
  std::string words = is_statistic(measure.what) ? statistic_in_words(measure, amount)
                                                 : fmt::format("{} {}", read::plain(amount),
                                                               noun_of(measure, static_cast<size_t>(amount)));
  if (measure.what == What::distinct) words += " of " + shortened(measure.column, 60);
  if (!measure.owner.empty()) words += " in " + shortened(measure.owner, 60);
  if (!measure.table.empty()) words += " under " + shortened(measure.table, 60);
  if (measure.pattern) words += " matching " + shortened(*measure.pattern, 60);
  std::string_view joint = " where ";
  constexpr std::array senses = {"", "not ", "above ", "below ", "at least ", "at most "};
  for (const auto& [column, value, sense] : measure.where) {
    words += fmt::format("{}{} is {}{}", joint, shortened(column, 60), senses.at(static_cast<size_t>(sense)),
                         value.empty() ? "empty" : shortened(value, 60));
    joint = " and ";
  }
  if (measure.what == What::rows && measure.offset > 0) words += " with the first line";
  return words;
}

std::string place_of(const Measure& measure) {
  std::string place = measure.target.empty() ? "the repository" : measure.target;
  if (!measure.part.empty()) {
    place = measure.is_inverted ? fmt::format("{} without {}", place, measure.part)
                                : fmt::format("the {} part of {}", measure.part, place);
  }
  if (measure.what != What::files && !measure.extensions.empty()) {
    place += fmt::format(
        " (.{})",
        replace_all(measure.extensions.substr(0, 3) == "js " ? "js ts" : measure.extensions, " ", ", ."));
  }
  return place;
}

}  // namespace carry::project
