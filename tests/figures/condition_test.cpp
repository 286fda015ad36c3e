#include "carry/read/condition.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "carry/base/text.hpp"

namespace carry::read::derivations::condition_test {
namespace {

/// "true", "false", "unknown" or the error.
std::string outcome(std::string_view condition) {
  const auto found = evaluate(condition, {{"failed", 4}, {"audited", 17}, {"open-items", 2}, {"lost", NAN}});
  if (!found) return found.error().message;
  if (!found->is_met) return "unknown";
  return *found->is_met ? "true" : "false";
}

TEST_CASE("conditions follow the usual precedence") {
  for (const auto condition :
       split("failed / audited < 0.25;failed/audited>=20%;1 + 2 * 3 == 7;(1 + 2) * 3 = 9;audited-failed-3 == "
             "10;"
             "-failed < 0;0.1 + 0.2 <= .3;failed > 9 and failed > 9 or audited != 3;not failed > 9;"
             "(failed > 9 || failed < 5) && audited ≥ 17;0 < failed < 5;open-items == 2;failed > 1 AND "
             "failed < 5;"
             "wilson_low(failed, audited) < 0.1;wilson_high(failed, audited + 0) > 0.47",
             ';')) {
    CHECK_MESSAGE(outcome(condition) == "true", std::string(condition));
  }
  for (const auto condition :
       split("failed / audited < 0.2;0 < failed < 4;failed > 1 and failed > 9;not (1 < 2)", ';')) {
    CHECK_MESSAGE(outcome(condition) == "false", std::string(condition));
  }
}

TEST_CASE("an unknown count decides nothing, unless the rest decides") {
  CHECK(outcome("lost < 3") == "unknown");
  CHECK(outcome("failed / 0 < 3") == "unknown");
  CHECK(outcome("wilson_low(audited, failed) < 3") == "unknown");
  CHECK(outcome("lost < 3 and failed < 9") == "unknown");
  CHECK(outcome("failed > 9 or lost < 3") == "unknown");
  CHECK(outcome("lost < 3 or failed < 9") == "true");
  CHECK(outcome("lost < 3 and failed > 9") == "false");
}

TEST_CASE("a malformed condition names its fault") {
  CHECK(contains(outcome("faild < 3"), "did you mean `failed`?"));
  CHECK(contains(outcome("failed / audited"), "compares nothing"));
  CHECK(contains(outcome("failed <"), "at the end"));
  CHECK(contains(outcome("(failed < 3"), "expected `)`"));
  CHECK(contains(outcome("failed < 3 audited"), "expected an operator"));
  CHECK(contains(outcome("failed and audited"), "need comparisons"));
  CHECK(contains(outcome("(failed < 3) + 1 < 2"), "used as a number"));
  CHECK(contains(outcome("wilson_low(failed) < 1"), "number of trials"));
  CHECK(contains(outcome(std::string(100'000, '(')), "limit of 64"));
  CHECK(contains(outcome(std::string(100'000, '-')), "limit of 64"));
}

TEST_CASE("the outcome says what was compared") {
  const auto found = evaluate("(failed + 1) / audited < 0.2", {{"failed", 4}, {"audited", 17}, {"other", 1}});
  CHECK(found->readings == std::vector<std::string>{"(failed + 1) / audited is 0.29"});
  CHECK(found->names == std::set<std::string>{"audited", "failed"});
}

}  // namespace
}  // namespace carry::read::derivations::condition_test
