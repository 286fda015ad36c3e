#include "carry/app/cli/command.hpp"
#include "carry/app/cli/help.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/app/mcp/server.hpp"

namespace carry::cli::mcp_command {
namespace {

Result<int> run(const Arguments& arguments) {
  if (os::is_terminal(os::Stream::input))
    print_error(
        "waiting for an agent client's messages; `carry init --mcp` sets one up, and Ctrl-D ends this");
  mcp::Server(arguments.place, std::string(program_version())).serve([](std::string_view line) {
    print_line(line);
    return output_failure() == 0;
  });
  return exit_clear;
}

}  // namespace

Command describe() {
  return {.name = "mcp",
          .summary = "Serve the checks to an agent client over the Model Context Protocol",
          .run = run};
}

}  // namespace carry::cli::mcp_command
