#include "carry/observe/tally.hpp"

#include <doctest/doctest.h>

#include "carry/base/text.hpp"
#include "carry/observe/command_meaning.hpp"
#include "carry/observe/runs.hpp"
#include "carry/os/file.hpp"
#include "support/sandbox.hpp"

namespace carry::test {
namespace {

// What each runner printed for a suite of four: one skipped, and one that fails on request.
std::string printed_by(std::string_view name) {
  return os::read_file(project_path(fmt::format("fixtures/runners/{}", name)), size_t{1} << 20U).value();
}

std::string summary_of(std::string_view output, size_t piece_size = SIZE_MAX) {
  observe::SummaryReader reader;
  for (; !output.empty(); output.remove_prefix(std::min(piece_size, output.size())))
    reader.feed(output.substr(0, piece_size));
  const auto tally = reader.finish();
  return tally ? describe(*tally) + (tally->is_filtered ? " of some" : "") : "none";
}

TEST_CASE("the summaries of real test runners are read, however the output arrives") {
  for (const char* runner :
       {"pytest", "jest", "vitest", "cargo", "go-verbose", "ctest", "doctest", "unittest", "node"}) {
    CAPTURE(std::string(runner));
    const std::string failing = printed_by(fmt::format("{}-fail.txt", runner));
    CHECK(summary_of(printed_by(fmt::format("{}-pass.txt", runner))) == "3 passed, 1 skipped");
    CHECK(summary_of(failing) == "2 passed, 1 failed, 1 skipped");
    CHECK(summary_of(replace_all(failing, "\n", "\r\n"), 1) == "2 passed, 1 failed, 1 skipped");
  }
  CHECK(summary_of(printed_by("pytest-quiet-pass.txt")) == "3 passed, 1 skipped");
  CHECK(summary_of(printed_by("jest-colour-pass.txt")) == "3 passed, 1 skipped");
  CHECK(summary_of(printed_by("pydoctest-pass.txt")) == "3 passed");
  CHECK(summary_of(printed_by("pydoctest-fail.txt")) == "2 passed, 1 failed");
  CHECK(summary_of(printed_by("go-pass.txt")) == "2 packages passed");
  CHECK(summary_of(printed_by("go-fail.txt")) == "1 package passed, 1 package failed");
}

TEST_CASE("a runner that left tests out is seen to") {
  for (const char* runner : {"pytest", "jest", "cargo", "go"})
    CHECK_MESSAGE(summary_of(printed_by(fmt::format("{}-some.txt", runner))).ends_with("of some"), runner);
  CHECK(summary_of(printed_by("pytest-none.txt")) == "no test ran of some");
}

TEST_CASE("other output has no tally") {
  for (const char* line :
       {"Found 2 errors in 3 files", "3 passed the review", "# pass the salt", "Ran 3 laps in 2s",
        "99999999999999999999 passed in 1s", "Tests: many", "7% tests passed"})
    CHECK_MESSAGE(summary_of(line) == "none", std::string(line));
}

TEST_CASE("JUnit reports are counted by their cases") {
  const auto read = [](std::string_view xml) {
    const auto tally = observe::read_junit(xml);
    return tally ? describe(*tally) : tally.error().message;
  };
  for (const char* runner : {"pytest", "vitest", "ctest"})
    CHECK(read(printed_by(fmt::format("{}-fail.xml", runner))) == "2 passed, 1 failed, 1 skipped");
  CHECK(read(printed_by("doctest-fail.xml")) == "2 passed, 1 failed");
  CHECK(
      read("<testsuites tests='9'><testsuite><testsuite><testcase><error/></testcase></testsuite><testcase/>"
           "<!-- <testcase/> --></testsuite></testsuites>") == "1 passed, 1 failed");
  CHECK(read("<testsuite><testcase>").starts_with("it is not XML"));
  CHECK(read("<coverage/>").starts_with("it is no JUnit report"));
}

TEST_CASE("a command runs all the tests only if no word could select some") {
  const auto runs_all = [](std::string_view line) {
    return observe::meaning_of(observe::plain_words_of(line)).runs_all_tests;
  };
  for (const char* line :
       {"pytest", "uv run python3 -m pytest -q -n auto tests/", ".venv/bin/pytest --junitxml=out.xml",
        "npm t", "npm test -- --ci", "yarn run test", "npx vitest run", "cargo test --workspace",
        "go test -count=1 ./...", "ctest --test-dir build -j4", "make -j 8 test", "./scripts/run-tests.sh",
        "bash test.sh", "./gradlew test"})
    CHECK_MESSAGE(runs_all(line), std::string(line));
  for (const char* line : {"pytest -k tax",
                           "pytest tests/unit",
                           "pytest --lf",
                           "pytest --collect-only",
                           "npm test -- shop",
                           "npm run test:unit",
                           "npm test -w api",
                           "jest -v",
                           "vitest run -t tax",
                           "cargo test -p shop",
                           "cargo test --lib",
                           "cargo build",
                           "go test",
                           "go test -run Tax ./...",
                           "ctest -R tax",
                           "ctest -N",
                           "make -n test",
                           "make test ONLY=a",
                           "make lint",
                           "python test_shop.py",
                           "cat test.log",
                           "test",
                           "true",
                           "mvn clean",
                           "env PYTEST_ADDOPTS=-ktax pytest"})
    CHECK_MESSAGE(!runs_all(line), std::string(line));
}

TEST_CASE("no credential among the arguments is kept") {
  const std::vector<std::vector<std::string>> commands = {
      {"tool", "--password", "hunter"},       {"tool", "--api-key=hunter and more"},
      {"env", "DB_PASS=hunter", "tool"},      {"mysql", "-phunter", "shop"},
      {"curl", "-u", "ann:hunter", "x"},      {"curl", "-H", "Authorization: Bearer hunter"},
      {"psql", "postgres://ann:hunter@db/x"}, {"sh", "-c", "tool --token hunter | wc"},
      {"tool", "--set=db.secret=hunter"},     {"psql", "host=db password=hunter"}};
  for (const auto& command : commands) {
    const std::string kept = join(observe::arguments_without_credentials(command), " ");
    CHECK_MESSAGE((!contains(kept, "hunter") && contains(kept, "[credential]")), kept);
  }
  const std::vector<std::string> harmless = {"pytest", "-p",           "xdist",
                                             "-k",     "token or key", "tests/test_auth.py::test_password"};
  CHECK(observe::arguments_without_credentials(harmless) == harmless);
}

}  // namespace
}  // namespace carry::test
