// Only words that are known to select nothing are passed over. Any other may narrow the run, which then
// proves nothing about all the tests.
#include "carry/observe/command_meaning.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"

namespace carry::observe {
namespace {

using Arguments = std::span<const std::string>;

struct TestRunner {
  std::string_view start;
  std::string_view switches;  // that select nothing
  std::string_view options;   // likewise, with a value
  std::string_view needs;     // one of these words, without which it tests a part
};

constexpr std::string_view quiet_switches =
    "--verbose --quiet --silent --color --colors --no-color --coverage --no-coverage --";
constexpr std::string_view usual_options = "--color --reporter --reporters --timeout --parallel --jobs -j";

constexpr std::array<TestRunner, 19> test_runners = {{
    {"pytest",
     "-q -qq -v -vv -vvv -s -x -xq -xv -xvs -sv -ra -rA -rf -rs -l --exitfirst --ff --no-header --cov "
     "--no-cov "
     "--disable-warnings --strict-markers . ./ tests tests/ test test/",
     "-n -p -r -W --tb --maxfail --durations --junitxml --junit-xml --cov --cov-report --capture --dist"},
    {"unittest", "discover -q -v -b -f tests", "-s -t"},
    {"jest",
     "--ci -i --runInBand --forceExit --bail --no-cache --watchAll=false --watch=false --passWithNoTests",
     "-w --maxWorkers --outputFile"},
    {"vitest", "run --run --globals --no-watch --watch=false --passWithNoTests", "--outputFile --pool"},
    {"mocha", "--recursive --exit --bail", "-R"},
    {"node --test", "", "--test-reporter"},
    {"bun test", "--bail"},
    {"deno test", "-A --allow-all"},
    {"cargo test",
     "-q -v --all --workspace --all-features --all-targets --release --locked --offline --frozen "
     "--no-fail-fast --nocapture --include-ignored",
     "--test-threads"},
    {"cargo nextest run", "--all --workspace --all-features --release --locked --no-fail-fast"},
    {"go test", "./... -v -race -cover -failfast", "-count -p -timeout -coverprofile -shuffle", "./..."},
    {"ctest", "-V -VV -Q --output-on-failure --progress --stop-on-failure --schedule-random",
     "-C --build-config --test-dir --output-junit --no-tests"},
    {"tox", "-q -v -p"},
    {"rspec", "--fail-fast spec spec/", "-f --format"},
    {"phpunit", "--testdox", "--log-junit"},
    {"mvn", "clean test verify -q -B --batch-mode", "", "test verify"},
    {"gradle", "clean test check -q --no-daemon", "--console", "test check"},
    {"dotnet test", "--no-build --no-restore --nologo", "-c --configuration --logger"},
    {"swift test"},
}};

constexpr std::string_view task_runners = "npm pnpm yarn bun make gmake just task rake composer mix";
constexpr std::string_view checking_tools =
    "mypy pyright ruff flake8 pylint black eslint prettier tsc biome rubocop shellcheck golangci-lint";

bool starts_with_words(Arguments words, std::string_view start) {
  const auto wanted = split(start, ' ');
  return words.size() >= wanted.size() && std::equal(wanted.begin(), wanted.end(), words.begin());
}

std::string program_name(std::string_view word) {
  const std::string_view name = file_name(word);
  if (name.starts_with("python")) return "python";
  if (is_one_of(name, "py.test pytest-3")) return "pytest";
  if (is_one_of(name, "mvnw gradlew")) return std::string(name.substr(0, name.size() - 1));
  return std::string(name);
}

// `uv run python -m pytest` is `pytest`.
std::vector<std::string> without_launchers(std::vector<std::string> words) {
  constexpr std::array<std::string_view, 18> launchers = {
      "env",        "time",       "nice",    "npx",       "bunx",        "uvx",       "uv run",
      "poetry run", "pipenv run", "pdm run", "pnpm exec", "bundle exec", "python -m", "coverage run -m",
      "sh",         "bash",       "python",  "--yes"};
  while (words.size() > 1) {
    if (words.size() == 3 && is_one_of(file_name(words[0]), "sh bash") && words[1] == "-c") {
      auto inner = plain_words_of(words[2]);
      if (inner.empty()) break;
      words = std::move(inner);
      continue;
    }
    std::vector<std::string> named = words;
    named[0] = program_name(words[0]);
    const auto* const launcher = std::ranges::find_if(
        launchers, [&](std::string_view start) { return starts_with_words(named, start); });
    size_t skipped = launcher != launchers.end() ? split(*launcher, ' ').size() : 0;
    if (words[0].starts_with("CI=") || words[0].starts_with("NO_COLOR=")) skipped = 1;
    if (skipped == 0 || skipped == words.size()) break;
    words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(skipped));
  }
  return words;
}

bool selects_nothing(Arguments words, std::string_view switches, std::string_view options) {
  const auto takes_value = [&](std::string_view name) {
    return is_one_of(name, options) || is_one_of(name, usual_options);
  };
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (is_one_of(word, switches) || is_one_of(word, quiet_switches)) continue;
    if (word.size() > 2 && takes_value(word.substr(0, 2)) && all_digits(word.substr(2))) continue;  // -j4
    if (!takes_value(word.substr(0, word.find('=')))) return false;
    if (!contains(word, "=")) ++i;
  }
  return true;
}

// "run-tests.sh", "scripts/test"; not "test_parser.py".
bool names_all_tests(std::string_view name) {
  const std::string stem = ascii_lower(file_stem(name));
  const auto words = words_in(stem);
  const auto is_tests = [](std::string_view word) {
    return is_one_of(word, "test tests runtests testsuite");
  };
  return std::ranges::any_of(words, is_tests) && std::ranges::all_of(words, [&](std::string_view word) {
           return is_tests(word) || is_one_of(word, "run all suite ci");
         });
}

CommandMeaning meaning_of_task(const std::string& program, Arguments rest, CommandMeaning meaning) {
  const bool is_make = program.ends_with("make");
  std::vector<std::string> own;
  const auto mark = std::ranges::find(rest, "--");
  for (auto word = rest.begin(); word != mark; ++word) {
    const bool is_jobs = is_make && (word->starts_with("-j") || all_digits(*word));
    if (!is_jobs && !is_one_of(*word, "-s --silent run run-script")) own.push_back(*word);
  }
  const auto& jest = *std::ranges::find(test_runners, "jest", &TestRunner::start);
  if (own.size() != 1 || own[0].starts_with('-') ||
      !selects_nothing({mark, rest.end()}, fmt::format("{} --run", jest.switches), jest.options)) {
    return meaning;
  }
  meaning.task = own[0] == "t" && program == "npm" ? "test" : own[0];
  meaning.identity = program + " " + meaning.task;
  meaning.runs_all_tests = names_all_tests(meaning.task) && !contains(meaning.task, ".");
  return meaning;
}

}  // namespace

std::vector<std::string> plain_words_of(std::string_view line) {
  if (line.find_first_of("|&;<>$`()\\\"'\n") != std::string_view::npos) return {};
  std::vector<std::string> words;
  for (const std::string_view word : split(line, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

CommandMeaning meaning_of(std::vector<std::string> arguments) {
  std::vector<std::string> words = without_launchers(std::move(arguments));
  if (words.empty()) return {};
  if (words[0].starts_with("./")) words[0].erase(0, 2);
  CommandMeaning meaning{.identity = join(words, " ")};
  const std::string typed = std::exchange(words[0], program_name(words[0]));
  const std::string& program = words[0];
  for (const TestRunner& runner : test_runners) {
    if (!starts_with_words(words, runner.start)) continue;
    const Arguments rest = Arguments(words).subspan(split(runner.start, ' ').size());
    const auto is_needed = [&](const std::string& word) { return is_one_of(word, runner.needs); };
    meaning.is_known_tool = true;
    meaning.runs_all_tests = selects_nothing(rest, runner.switches, runner.options) &&
                             (runner.needs.empty() || std::ranges::any_of(rest, is_needed));
    if (meaning.runs_all_tests) meaning.identity = runner.start;
    return meaning;
  }
  const Arguments rest = Arguments(words).subspan(1);
  meaning.is_known_tool = is_one_of(program, task_runners) || is_one_of(program, checking_tools) ||
                          is_one_of(program, "cargo go");
  if (is_one_of(program, task_runners)) return meaning_of_task(program, rest, std::move(meaning));
  if (is_one_of(program, "cargo go") && !rest.empty()) {
    if (selects_nothing(rest.subspan(1), "./... --all --workspace --all-targets --all-features --check",
                        "-D"))
      meaning.task = rest[0];
  } else if (selects_nothing(rest, meaning.is_known_tool ? "check run . --check --strict --noEmit" : "-v -q",
                             "")) {
    // `test` without a folder is the shell's own.
    meaning.runs_all_tests = names_all_tests(program) && typed != "test" && !typed.ends_with("/bin/test");
    meaning.task = file_stem(program);
  }
  return meaning;
}

}  // namespace carry::observe
