#include "carry/app/cli/run.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <exception>

#include "app/cli/parse.hpp"
#include "carry/app/cli/help.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/suggest.hpp"

namespace carry::cli {
namespace {

Error unknown_command(const std::string& name) {
  std::vector<std::string> names;
  for (const auto& command : commands()) names.emplace_back(command.name);
  return {fmt::format("unknown command '{}'; {}", name, suggest(name, names))};
}

Result<int> dispatch(std::optional<std::string> name, std::vector<std::string> words) {
  if (name == "help") {
    name = take_command_name(words);
    words = {"--help"};
  }
  const Command no_command;
  const Command* command = name ? command_named(*name) : &no_command;
  if (command == nullptr) return fail(unknown_command(*name));
  const auto arguments = parse_arguments(*command, std::move(words));
  if (!arguments) {
    return fail("{} (see `carry {}--help`)", arguments.error().message, name ? *name + " " : "");
  }
  if (arguments->has("--help")) {
    print(name ? command_help(*command) : program_help());
  } else if (arguments->has("--version")) {
    print_line(fmt::format("carry {}", program_version()));
  } else if (name) {
    return command->run(*arguments);
  } else {
    return fail("no command given; try `carry check`, or `carry --help` for the others");
  }
  return exit_clear;
}

Result<int> dispatch_without_exceptions(std::optional<std::string> name, std::vector<std::string> words) {
  try {
    return dispatch(std::move(name), std::move(words));
  } catch (const std::bad_alloc&) {
    return fail("out of memory");
  } catch (const std::exception& error) {
    return fail("internal error: {}", error.what());
  }
}

}  // namespace

int run(int argc, const char* const* argv) {
  std::vector<std::string> words(argv + (argc > 0 ? 1 : 0), argv + argc);
  auto name = take_command_name(words);
  // A hook runs inside another program's work, and must not fail it. Unlike SIG_IGN, a handler is not
  // inherited by the programs that it starts.
  const bool is_hook = name == "hook";
  if (is_hook) static_cast<void>(std::signal(SIGPIPE, [](int) {}));

  auto status = dispatch_without_exceptions(std::move(name), std::move(words));
  if (status && output_failure() != 0) {
    status = fail("cannot write to standard output: {}", std::strerror(output_failure()));
  }
  if (!status) print_error(status.error().message);
  return is_hook ? exit_clear : status.value_or(exit_failed);
}

}  // namespace carry::cli
