#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace carry::observe {

/// What a command line does, as far as its words show.
struct CommandMeaning {
  /// The same for commands that differ only in how they are launched or how much they print.
  std::string identity;
  bool is_known_tool = false;   ///< It starts a usual test runner, linter or task runner.
  bool runs_all_tests = false;  ///< A test command in which no word could select some.
  /// The job that it does in full: "lint" for `make lint`, "test:e2e", "mypy"; empty if there is none.
  std::string task;
};

CommandMeaning meaning_of(std::vector<std::string> arguments);

/// The words of a command line; none if it needs a shell, as a pipe or a variable does.
std::vector<std::string> plain_words_of(std::string_view line);

}  // namespace carry::observe
