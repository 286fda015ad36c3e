#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/path.hpp"
#include "carry/report/upkeep.hpp"

namespace carry::cli::audit_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  auto transcripts = arguments.one("--transcripts");
  if (transcripts && !transcripts->starts_with('/') && arguments.place.folder != ".") {
    transcripts = join_path(arguments.place.folder, *transcripts);
  }
  const auto audit = upkeep::audit(*workspace, transcripts);
  if (!audit) return fail(audit.error());
  print(arguments.one("--format") == "json" ? report::audit_json(*audit)
                                            : report::audit_text(*audit, style_for(workspace->folder)));
  return audit->warnings.empty() ? exit_clear : exit_flagged;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {.name = "audit",
          .summary = "Show what each session loads at start, and whether it is turning into a diary",
          .options = {{.name = "--format",
                       .takes = Takes::one,
                       .value_name = "FORMAT",
                       .help = "How to report",
                       .choices = {"text", "json"},
                       .fallback = "text"},
                      {.name = "--transcripts",
                       .takes = Takes::one,
                       .value_name = "DIR",
                       .help = "Count the session transcripts in DIR that name each memory file"}},
          .run = run};
}

}  // namespace carry::cli::audit_command
