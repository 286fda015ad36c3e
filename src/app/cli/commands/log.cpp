#include "app/cli/named_note.hpp"
#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/report/chart.hpp"
#include "carry/report/upkeep.hpp"

namespace carry::cli::log_command {
namespace {

// Drawn once the history is long or slow, and wiped at the end.
upkeep::Progress progress_on_terminal() {
  constexpr size_t many_versions = 100;
  if (!os::is_terminal(os::Stream::error)) return {};
  return [patience = Deadline(std::chrono::milliseconds(400)), width = size_t{0}](size_t done,
                                                                                  size_t total) mutable {
    if (done == total) {
      if (width > 0) print_aside("\r" + std::string(width, ' ') + "\r");
    } else if ((total >= many_versions || patience.passed()) && done % (total / many_versions + 1) == 0) {
      const std::string line = "Checking versions " + report::progress_bar(done, total);
      width = line.size();
      print_aside("\r" + line);
    }
  };
}

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  const auto path = named_note(*workspace, arguments);
  if (!path) return fail(path.error());
  const auto log = upkeep::grade_versions(*workspace, *path, progress_on_terminal());
  if (!log) return fail(log.error());
  print(arguments.one("--format") == "json"
            ? report::log_json(*log)
            : report::log_text(*log, style_for(workspace->folder), arguments.has("--all")));
  return exit_clear;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {.name = "log",
          .summary = "Grade each saved version of a note by how much had gone stale when it was replaced",
          .options = {{.name = "NOTE", .takes = Takes::one, .help = "The note to grade (default: the carry)"},
                      {.name = "--format",
                       .takes = Takes::one,
                       .value_name = "FORMAT",
                       .help = "How to report",
                       .choices = {"text", "json"},
                       .fallback = "text"},
                      {.name = "--all", .help = "List every version of a long history"}},
          .run = run};
}

}  // namespace carry::cli::log_command
