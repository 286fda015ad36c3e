#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "carry/base/result.hpp"

namespace carry::observe {

/// How the tests of a run came out.
struct Tally {
  size_t passed = 0;
  size_t failed = 0;
  size_t skipped = 0;
  bool is_filtered = false;      ///< The runner says that it left some tests out.
  bool counts_packages = false;  ///< Without -v, `go test` names no single test.

  size_t total() const { return passed + failed + skipped; }
  Tally& operator+=(const Tally& more);
  bool operator==(const Tally&) const = default;
};

/// "140 passed, 2 failed".
std::string describe(const Tally& tally);

/// Adds up the summary lines of test runners in one stream of output, of any length.
class SummaryReader {
 public:
  void feed(std::string_view bytes);
  /// Nothing if there was no summary.
  std::optional<Tally> finish();

 private:
  void read_line(std::string_view line);
  bool read_go(std::string_view line);
  bool read_sequel(std::string_view line);

  std::string line_;
  std::optional<Tally> tests_;
  std::optional<Tally> packages_;
  Tally go_tests_;
  std::optional<size_t> unittest_ran_;  // until the next line says how they came out
  bool in_ctest_summary_ = false;
};

inline constexpr size_t largest_junit_report = size_t{64} << 20U;

/// Counts the test cases of a JUnit XML report.
Result<Tally> read_junit(std::string_view xml);

}  // namespace carry::observe
