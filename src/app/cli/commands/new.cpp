#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/upkeep/draft.hpp"

namespace carry::cli::new_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  print(upkeep::draft_carry(*workspace));
  return exit_clear;
}

}  // namespace

Command describe() {
  return {
      .name = "new", .summary = "Print a short, clean carry drafted from the repository's state", .run = run};
}

}  // namespace carry::cli::new_command
