#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/report/upkeep.hpp"
#include "carry/upkeep/draft.hpp"

namespace carry::cli::new_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  if (!arguments.has("--write")) {
    if (arguments.has("NOTE")) return fail("add --write to write the draft to that note");
    print(upkeep::draft_carry(*workspace));
    return exit_clear;
  }
  const auto written = upkeep::write_draft(*workspace, arguments.one("NOTE"));
  if (!written) return fail(written.error());
  print(report::draft_text(*written, style_for(workspace->folder)));
  return exit_clear;
}

}  // namespace

Command describe() {
  return {.name = "new",
          .summary = "Draft a short, clean carry from the repository's state",
          .options = {{.name = "NOTE",
                       .takes = Option::Takes::one,
                       .help = "The note to write (default: the carry, or a first one)"},
                      {.name = "--write",
                       .help = "Write the draft to the note; old text stays in git, or else in the note"}},
          .run = run};
}

}  // namespace carry::cli::new_command
