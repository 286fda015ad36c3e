#include "carry/app/restart/gate.hpp"

#include "app/cli/restart_arguments.hpp"
#include "carry/app/restart/carry_file.hpp"

namespace carry::cli::gate_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto revision = arguments.one("--since");
  if (revision.has_value() == arguments.has("--mark")) return fail("give either --since REV or --mark");
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  const auto path = restart::locate_carry(*workspace, arguments.one("NOTE"));
  if (!path) return fail(path.error());
  if (!revision) {
    print_line(restart::mark(*workspace->repository, *path));
    return exit_clear;
  }
  const auto since = restart::baseline_at(*workspace->repository, *revision, *path);
  if (!since) return fail(since.error());
  if (!*path) return fail("{}", restart::no_carry_found);

  auto gate = restart::judge_gate(*workspace, **path, *since);
  if (gate.is_open && arguments.has("--restart") && !gate.asks_for_restart) {
    gate.is_open = false;
    gate.reason += ", which did not ask for a restart";
  }
  if (gate.status == read::Status::done) gate.reason += "; status: done";
  if (gate.status == read::Status::blocked) gate.reason += "; status: blocked";
  const auto style = style_for(workspace->folder);
  const auto verdict =
      gate.is_open ? style.paint(report::Colour::green, "open") : style.paint(report::Colour::red, "shut");
  print_line(fmt::format("{}: {}", verdict, printable(gate.reason)));
  return gate.is_open ? exit_clear : exit_flagged;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {
      .name = "gate",
      .summary = "Succeed only if git shows the carry saved since a revision",
      .options = {{.name = "NOTE", .takes = Takes::one, .help = "The note to judge; by default, the carry"},
                  {.name = "--since",
                   .takes = Takes::one,
                   .value_name = "REV",
                   .help = "What --mark printed when the session began; for a tracked note, HEAD then"},
                  {.name = "--restart", .help = "Succeed only if that save asked for a restart"},
                  {.name = "--mark",
                   .help = "Print the REV that stands for this moment, to give to --since later"}},
      .run = run};
}

}  // namespace carry::cli::gate_command
