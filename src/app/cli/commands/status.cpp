#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/brief/board.hpp"

namespace carry::cli::status_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  const bool as_json = arguments.one("--format") == "json";
  if (arguments.has("--starts")) {
    print(as_json ? brief::census_json(*workspace) : brief::census_text(*workspace, style_for()));
  } else {
    const brief::Board board = brief::gather_board(*workspace);
    print(as_json ? brief::board_json(board) : brief::board_text(board, style_for()));
  }
  return exit_clear;
}

}  // namespace

Command describe() {
  return {.name = "status",
          .summary = "Show every role's carry, loop and waits on one screen",
          .options = {{.name = "--starts", .help = "Show how each role's sessions have started instead"},
                      {.name = "--format",
                       .takes = Option::Takes::one,
                       .value_name = "FORMAT",
                       .help = "How to report",
                       .choices = {"text", "json"},
                       .fallback = "text"}},
          .run = run};
}

}  // namespace carry::cli::status_command
