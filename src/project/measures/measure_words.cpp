#include <array>

#include "carry/base/text.hpp"
#include "carry/project/measure.hpp"
#include "carry/read/number.hpp"

namespace carry::project {
namespace {

std::string noun_of(const Measure& measure, size_t amount) {
  constexpr std::array<std::string_view, 16> nouns = {"file|files",
                                                      "folder|folders",
                                                      "entry|entries",
                                                      "line|lines",
                                                      "byte|bytes",
                                                      "test|tests",
                                                      "test file|test files",
                                                      "test script|test scripts",
                                                      "function|functions",
                                                      "type|types",
                                                      "row|rows",
                                                      "checkbox|checkboxes",
                                                      "open item|open items",
                                                      "ticked item|ticked items",
                                                      "list item|list items",
                                                      "section|sections"};
  std::string noun(split(nouns.at(static_cast<size_t>(measure.what)), '|').at(amount == 1 ? 0 : 1));
  if (measure.what == What::lines && measure.skips_filler) return "non-blank " + noun;
  if (measure.what == What::files && !measure.extensions.empty())
    return fmt::format(".{} {}", measure.extensions, noun);
  return noun;
}

}  // namespace

std::string in_words(const Measure& measure, double amount) {
  constexpr double kilobyte = 1024;
  if (measure.what == What::bytes && amount >= kilobyte) return read::plain(amount / kilobyte) + " KB";
  std::string words =
      fmt::format("{} {}", read::plain(amount), noun_of(measure, static_cast<size_t>(amount)));
  if (!measure.table.empty()) words += " under " + shortened(measure.table, 60);
  if (measure.pattern) words += " matching " + shortened(*measure.pattern, 60);
  std::string_view joint = " where ";
  for (const auto& [column, value] : measure.where) {
    words += fmt::format("{}{} is {}{}", joint, shortened(column, 60), measure.is_inverted ? "not " : "",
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
