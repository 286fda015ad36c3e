#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/report/upkeep.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::cli::fix_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  std::vector<std::string> paths;
  for (const std::string& argument : arguments.many("NOTE")) {
    auto path = workspace::repository_path(*workspace, argument);
    if (!path) return fail(path.error());
    paths.push_back(std::move(*path));
  }
  // With several carries, the others may be a peer's.
  if (paths.empty()) {
    if (const auto carry = workspace::find_carry(*workspace); !carry) return fail(carry.error());
  }
  const auto fixing = upkeep::fix(*workspace, paths);
  if (!fixing) return fail(fixing.error());
  const bool write = arguments.has("--write");
  if (write) {
    if (const auto written = upkeep::write_rewrites(*workspace, fixing->rewrites); !written)
      return fail(written.error());
  }
  print(report::fixing_text(*fixing, write, style_for(workspace->folder)));
  const bool is_left_untrue = fixing->left.flagged() > 0 || (!write && !fixing->made.empty());
  return is_left_untrue ? exit_flagged : exit_clear;
}

}  // namespace

Command describe() {
  return {.name = "fix",
          .summary = "Correct proven facts, and derive their conclusions again",
          .options = {{.name = "NOTE",
                       .takes = Option::Takes::many,
                       .help = "The notes to correct (default: the carry and the standing notes)"},
                      {.name = "--write", .help = "Apply the diff"}},
          .run = run};
}

}  // namespace carry::cli::fix_command
