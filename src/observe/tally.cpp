#include "carry/observe/tally.hpp"

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>
#include <utility>
#include <vector>

#include "carry/base/text.hpp"

namespace carry::observe {
namespace {

/// No summary is longer, so the rest of a line is not kept.
constexpr size_t longest_line = 1024;

using Words = std::vector<std::string_view>;

Words words_of(std::string_view line) {
  constexpr std::string_view separators = " \t,;|=():.";
  Words words;
  for (size_t at = line.find_first_not_of(separators); at != std::string_view::npos;) {
    const size_t end = line.find_first_of(separators, at);
    words.push_back(line.substr(at, end - at));
    at = line.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<size_t> count_in(std::string_view word) {
  uint32_t count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional<size_t>(count)
                                                                  : std::nullopt;
}

/// False if the word names no outcome.
bool add_outcome(Tally& tally, std::string_view word, size_t count) {
  if (is_one_of(word, "passed pass xpassed")) {
    tally.passed += count;
  } else if (is_one_of(word, "failed fail failures error errors cancelled")) {
    tally.failed += count;
  } else if (is_one_of(word, "skipped ignored todo xfailed expected")) {
    tally.skipped += count;
  } else if (is_one_of(word, "deselected filtered")) {
    tally.is_filtered = tally.is_filtered || count > 0;
  } else {
    return false;
  }
  return true;
}

// Every "3 passed" of a line.
std::optional<Tally> outcomes_in(std::string_view line) {
  const Words words = words_of(line);
  Tally tally;
  bool has_any = false;
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (const auto count = count_in(words[i])) has_any = add_outcome(tally, words[i + 1], *count) || has_any;
  }
  return has_any ? std::optional(tally) : std::nullopt;
}

// "=== 1 failed, 2 passed in 0.04s ===", with or without the rules. A linter's "2 errors in 3 files" is none.
std::optional<Tally> pytest_summary(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("= "), line.size()));
  const size_t in = line.rfind(" in ");
  if (in == std::string_view::npos) return std::nullopt;
  const std::string_view time = line.substr(in + 4);
  const size_t unit = time.find_first_not_of("0123456789.");
  if (unit == 0 || unit == std::string_view::npos || !trim(time.substr(unit)).starts_with('s'))
    return std::nullopt;
  if (line.starts_with("no tests ran")) return Tally{};
  return is_digit(line.front()) ? outcomes_in(line.substr(0, in)) : std::nullopt;
}

// "75% tests passed, 1 tests failed out of 4"; newer versions leave out the failures if there are none.
std::optional<Tally> ctest_summary(std::string_view line) {
  if (!is_digit(line.front()) || !contains(line, "% tests passed") || !contains(line, " out of "))
    return std::nullopt;
  const Words words = words_of(line);
  const size_t total = count_in(words.back()).value_or(0);
  const size_t failed = std::min(count_in(words.at(3)).value_or(0), total);
  return Tally{total - failed, failed};
}

// "# pass 3" or "ℹ pass 3".
std::optional<Tally> node_summary(std::string_view line) {
  if (!line.starts_with("# ") && !line.starts_with("ℹ ")) return std::nullopt;
  const Words words = words_of(line);
  const auto count = words.size() == 3 ? count_in(words[2]) : std::nullopt;
  Tally tally;
  return count && add_outcome(tally, words[1], *count) ? std::optional(tally) : std::nullopt;
}

bool lists_outcomes(std::string_view line) {
  return line.starts_with("Tests: ") ||                           // Jest
         (line.starts_with("Tests  ") && line.ends_with(')')) ||  // Vitest
         line.starts_with("test result: ") ||                     // cargo
         line.starts_with("[doctest] test cases: ") ||            // doctest for C++
         (is_digit(line.front()) && contains(line, " passed and ") &&
          line.ends_with(" failed."));  // Python's
}

void add_to(std::optional<Tally>& sum, const Tally& more) {
  sum = (sum.value_or(Tally{}) += more);
}

class CaseCounter final : public pugi::xml_tree_walker {
 public:
  Tally tally;

  bool for_each(pugi::xml_node& node) override {
    if (std::string_view(node.name()) != "testcase") return true;
    const auto holds = [&](const char* name) { return !node.child(name).empty(); };
    if (holds("failure") || holds("error")) {
      ++tally.failed;
    } else if (holds("skipped") || is_one_of(node.attribute("status").value(), "notrun disabled")) {
      ++tally.skipped;
    } else {
      ++tally.passed;
    }
    return true;
  }
};

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
  passed += more.passed;
  failed += more.failed;
  skipped += more.skipped;
  is_filtered = is_filtered || more.is_filtered;
  counts_packages = counts_packages || more.counts_packages;
  return *this;
}

std::string describe(const Tally& tally) {
  if (tally.total() == 0) return "no test ran";
  std::vector<std::string> parts;
  for (const auto& [count, outcome] :
       {std::pair(tally.passed, "passed"), {tally.failed, "failed"}, {tally.skipped, "skipped"}}) {
    if (count == 0) continue;
    parts.push_back((tally.counts_packages ? counted(count, "package") : std::to_string(count)) + " " +
                    outcome);
  }
  return join(parts, ", ");
}

void SummaryReader::feed(std::string_view bytes) {
  for (const char c : bytes) {
    if (c != '\n' && c != '\r') {
      if (line_.size() < longest_line) line_ += c;
      continue;
    }
    // Most lines of a long log need no closer look.
    if (unittest_ran_ || std::ranges::any_of(line_, is_digit) || contains(line_, "\t") ||
        contains(line_, "Ran all")) {
      const std::string plain = printable(line_);
      if (!trim(plain).empty() && !read_go(plain) && !read_sequel(trim(plain))) read_line(trim(plain));
    }
    line_.clear();
  }
}

std::optional<Tally> SummaryReader::finish() {
  feed("\n");
  if (!packages_) return tests_;
  // Without -v only the failures are named, and they are no tally.
  go_tests_.is_filtered = packages_->is_filtered;
  add_to(tests_, go_tests_.passed > 0 ? go_tests_ : *packages_);
  packages_.reset();
  return tests_;
}

// Indented lines are subtests, which `go test -list` does not count either.
bool SummaryReader::read_go(std::string_view line) {
  if (line.starts_with("--- PASS: ") || line.starts_with("--- FAIL: ") || line.starts_with("--- SKIP: ")) {
    go_tests_ += Tally{line[4] == 'P' ? 1U : 0U, line[4] == 'F' ? 1U : 0U, line[4] == 'S' ? 1U : 0U};
    return true;
  }
  const bool passed = line_.starts_with("ok  \t");
  if (!passed && !line_.starts_with("FAIL\t")) return false;
  const bool is_empty = line.ends_with("[no tests to run]");
  add_to(packages_, {.passed = passed && !is_empty ? 1U : 0U,
                     .failed = passed ? 0U : 1U,
                     .is_filtered = is_empty,
                     .counts_packages = true});
  return true;
}

// Lines that complete or amend a summary that came before.
bool SummaryReader::read_sequel(std::string_view line) {
  if (const auto ran = std::exchange(unittest_ran_, std::nullopt)) {
    const std::string outcomes = replace_all(line, "expected failures", "expected");
    const Words words = words_of(outcomes);
    Tally tally;
    for (size_t i = 0; i + 1 < words.size(); ++i)
      add_outcome(tally, words[i], count_in(words[i + 1]).value_or(0));
    tally.passed = *ran - std::min(*ran, tally.total());
    if (line.starts_with("OK") || line.starts_with("FAILED") || *ran == 0) add_to(tests_, tally);
    return true;
  }
  if (!tests_) return false;
  if (line.starts_with("Ran all test suites") && line != "Ran all test suites." &&
      !line.ends_with("projects.")) {
    tests_->is_filtered = true;
    return true;
  }
  // ctest counts a skipped test as passed, and then lists it.
  if (!in_ctest_summary_ || !line.ends_with(" (Skipped)") || tests_->passed == 0) return false;
  --tests_->passed;
  ++tests_->skipped;
  return true;
}

void SummaryReader::read_line(std::string_view line) {
  if (line.starts_with("Ran ") && (contains(line, " tests in ") || contains(line, " test in "))) {
    unittest_ran_ = count_in(words_of(line).at(1));
    return;
  }
  auto tally = ctest_summary(line);
  in_ctest_summary_ = in_ctest_summary_ || tally;
  if (!tally) tally = lists_outcomes(line) ? outcomes_in(line) : pytest_summary(line);
  if (!tally) tally = node_summary(line);
  if (tally) add_to(tests_, *tally);
}

Result<Tally> read_junit(std::string_view xml) {
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(xml.data(), xml.size()); !parsed)
    return fail("it is not XML: {} at byte {}", ascii_lower(parsed.description()), parsed.offset);
  if (!is_one_of(document.document_element().name(), "testsuites testsuite"))
    return fail("it is no JUnit report: it does not start with <testsuites> or <testsuite>");
  CaseCounter counter;
  document.traverse(counter);
  return counter.tally;
}

}  // namespace carry::observe
