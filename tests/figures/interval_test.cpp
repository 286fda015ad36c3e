#include "carry/read/interval.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>

namespace carry::read::derivations::interval_test {
namespace {

void check_bounds(Method method, double hits, double trials, Interval wanted, double precision,
                  double level = 0.95) {
  CAPTURE(hits);
  CAPTURE(trials);
  const Interval found = interval(method, hits, trials, level).value();
  CHECK(std::abs(found.low - wanted.low) <= precision);
  CHECK(std::abs(found.high - wanted.high) <= precision);
}

// Newcombe (1998), "Two-sided confidence intervals for the single proportion", Table I.
TEST_CASE("intervals agree with published values") {
  struct Row {
    double hits = 0;
    double trials = 0;
    Interval normal, wilson, exact;
  };
  constexpr std::array<Row, 4> rows = {{
      {81, 263, {0.2522, 0.3638}, {0.2553, 0.3662}, {0.2527, 0.3676}},
      {15, 148, {0.0527, 0.1500}, {0.0624, 0.1605}, {0.0578, 0.1617}},
      {0, 20, {0, 0}, {0, 0.1611}, {0, 0.1684}},
      {1, 29, {0, 0.1009}, {0.0061, 0.1718}, {0.0009, 0.1776}},
  }};
  for (const Row& row : rows) {
    check_bounds(Method::normal, row.hits, row.trials, row.normal, 0.00006);
    check_bounds(Method::wilson, row.hits, row.trials, row.wilson, 0.00006);
    check_bounds(Method::clopper_pearson, row.hits, row.trials, row.exact, 0.00006);
  }
}

TEST_CASE("the exact interval agrees with Boost.Math and with its closed form") {
  check_bounds(Method::clopper_pearson, 95, 100, {0.887165, 0.983568}, 0.000001);
  check_bounds(Method::clopper_pearson, 10, 10, {std::pow(0.005, 0.1), 1}, 1e-9, 0.99);
}

TEST_CASE("levels give the usual z") {
  CHECK(z_score(0.90) == doctest::Approx(1.644854));
  CHECK(z_score(0.95) == doctest::Approx(1.959964));
  CHECK(z_score(0.99) == doctest::Approx(2.575829));
}

TEST_CASE("large samples stay quick and sane, and impossible ones have no interval") {
  check_bounds(Method::clopper_pearson, 5e5, 1e6, {0.49902, 0.50098}, 0.00001);
  check_bounds(Method::clopper_pearson, 5e13, 1e14, {0.5, 0.5}, 0.00001);
  CHECK_FALSE(interval(Method::wilson, 3, 0));
  CHECK_FALSE(interval(Method::wilson, 18, 17));
  CHECK_FALSE(interval(Method::wilson, NAN, 17));
}

}  // namespace
}  // namespace carry::read::derivations::interval_test
