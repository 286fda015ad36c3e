#include "app/cli/named_note.hpp"
#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/report/upkeep.hpp"

namespace carry::cli::prune_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  const auto path = named_note(*workspace, arguments);
  if (!path) return fail(path.error());
  const auto pruning =
      arguments.has("--zero") ? upkeep::prune_to_stub(*workspace, *path) : upkeep::prune(*workspace, *path);
  if (!pruning) return fail(pruning.error());
  const bool write = arguments.has("--write");
  if (write) {
    if (const auto written = upkeep::write_rewrites(*workspace, {pruning->rewrite}); !written)
      return fail(written.error());
  }
  print(report::pruning_text(*pruning, write, style_for(workspace->folder)));
  return pruning->refused ? exit_flagged : exit_clear;
}

}  // namespace

Command describe() {
  return {.name = "prune",
          .summary = "Remove settled items and superseded journal entries that git still holds",
          .options = {{.name = "NOTE",
                       .takes = Option::Takes::one,
                       .help = "The note to prune (default: the carry)"},
                      {.name = "--write", .help = "Apply the diff"},
                      {.name = "--zero",
                       .help = "Leave only pointers; refused until rules and lessons are in a curated file"}},
          .run = run};
}

}  // namespace carry::cli::prune_command
