#include "carry/read/figure.hpp"

#include <doctest/doctest.h>

#include <array>

#include "carry/base/text.hpp"

namespace carry::read::figure_test {
namespace {

/// A text's figures in one spelling, separated by "; ".
std::string figures_in(std::string_view text) {
  constexpr std::array<std::string_view, 4> joints = {"", "/", "..", "±"};
  constexpr std::array<std::string_view, 6> slacks = {"", "~", ">=", ">", "<=", "<"};
  const Note note = parse(text, "HANDOFF.md").value();
  const Sheet sheet(note);
  std::vector<std::string> found;
  for (const Figure& figure : sheet.figures()) {
    found.push_back(fmt::format("{}{}{}{}{}", slacks.at(static_cast<size_t>(figure.slack)),
                                figure.first.value, joints.at(static_cast<size_t>(figure.form)),
                                figure.form == Form::single ? "" : fmt::format("{}", figure.second.value),
                                figure.unit));
  }
  return join(found, "; ");
}

TEST_CASE("numbers in digits and words") {
  CHECK(figures_in("1,037 tests, 9.6 ms, 39KB, 12k lines") == "1037; 9.6ms; 39kb; ~12000");
  CHECK(figures_in("three cats, twenty-three dogs, two hundred mice, a dozen eggs") == "3; 23; 200; 12");
  CHECK(figures_in("1\u00A0037 rows and 17,6 %") == "1037; 17.6%");
  CHECK(figures_in("Es sind 1.037 Zeilen, und das ist nicht die Hälfte von 2 500") == "1037; 2500");
  CHECK(figures_in("a 112-line file, n=17, `40` rows") == "112; 17; 40");
}

TEST_CASE("ratios, ranges and margins") {
  CHECK(figures_in("3 of 17, 3/17, **3** / 17, 3 out of the 17, 3 bad pages of 17") ==
        "3/17; 3/17; 3/17; 3/17; 3/17");
  CHECK(figures_in("6–41%, 6%-41%, 6 to 41 percent, between 6% and 41%") == "6..41%; 6..41%; 6..41%; 6..41%");
  CHECK(figures_in("[0.06, 0.41] or 18% ± 9") == "0.06..0.41; 18±9%");
  CHECK(figures_in(std::string(70, 'x') + " found 3 of\n17 pages") == "3/17");
  CHECK(figures_in("| a | b |\n|---|---|\n| 3 | of 17 |") == "3; 17");
}

TEST_CASE("slack") {
  CHECK(figures_in("about 200, ~200, 200+, at least 5, over 5, up to 9, under 9") ==
        "~200; ~200; >=200; >=5; >5; <=9; <9");
}

TEST_CASE("dates, times, versions and names are no figures") {
  CHECK(figures_in("On 2026-03-04 at 10:30, 1.4.0 and v2 ran on port 8080 in phase 3 of 7, for the 2nd time "
                   "(#41, 007).")
            .empty());
}

TEST_CASE("a new value is written in the old one's style, with two significant digits at least") {
  const auto like = [](double value, std::string_view style, bool decimal_comma = false) {
    return written_like(value, read_number(style, 0, decimal_comma).value());
  };
  CHECK(like(9.56, "6") == "9.6");
  CHECK(like(47.26, "41") == "47");
  CHECK(like(47.26, "41,0") == "47,3");
  CHECK(like(0.0956, "0.06") == "0.096");
  CHECK(like(12.5, "18") == "13");
  CHECK(like(4, "3") == "4");
  CHECK(like(1234567, "1,037") == "1,234,567");
  CHECK(like(1500, "1.037", true) == "1.500");
  CHECK(like(1600, "1k") == "1.6k");
}

}  // namespace
}  // namespace carry::read::figure_test
