#include "carry/check/check.hpp"

#include "carry/app/cli/command.hpp"
#include "carry/app/cli/help.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/check/note_sources.hpp"
#include "carry/os/process.hpp"
#include "carry/os/quick_write.hpp"
#include "carry/report/github.hpp"
#include "carry/report/json.hpp"
#include "carry/report/sarif.hpp"
#include "carry/report/text.hpp"

namespace carry::cli::check_command {
namespace {

bool fails(const check::Tally& tally, std::string_view threshold) {
  if (threshold == "unknown") return tally.flagged() > 0 || tally.unknown > tally.statements;
  if (threshold == "suspect") return tally.flagged() > 0;
  return threshold == "stale" && tally.stale + tally.wrong > 0;
}

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  auto sources = check::named_sources(*workspace, arguments.many("NOTE"));
  if (!sources) return fail(sources.error());
  const auto found = check::check_notes(*workspace, std::move(*sources));
  if (!found) return fail(found.error());

  const auto format = arguments.one("--format");
  if (format == "json") {
    print(report::as_json(*found));
  } else if (format == "github") {
    print(report::as_github(*found, style_for(), arguments.has("--all")));
    if (const std::string summary = os::environment("GITHUB_STEP_SUMMARY").value_or(""); !summary.empty()) {
      const auto written = os::append_to_file(summary, report::as_step_summary(*found, style_for()));
      if (!written) return fail(written.error());
    }
  } else if (format == "sarif") {
    print(report::as_sarif(*found, program_version(), arguments.has("--all")));
  } else {
    print(report::as_text(*found, style_for(workspace->folder), arguments.has("--all")));
  }
  return fails(found->tally(), arguments.one("--fail-on").value_or("")) ? exit_flagged : exit_clear;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {.name = "check",
          .summary = "Check what notes claim against git and the working tree",
          .options = {{.name = "NOTE",
                       .takes = Takes::many,
                       .help = "Notes or folders of notes; - reads a draft from standard input (default: "
                               "the carry and the standing notes)"},
                      {.name = "--format",
                       .takes = Takes::one,
                       .value_name = "FORMAT",
                       .help = "How to report",
                       .choices = {"text", "json", "github", "sarif"},
                       .fallback = "text"},
                      {.name = "--all", .help = "Also list what holds and what could not be checked"},
                      {.name = "--at",
                       .takes = Takes::one,
                       .value_name = "REV",
                       .help = "Check as of a commit; needs no working tree"},
                      {.name = "--fail-on",
                       .takes = Takes::one,
                       .value_name = "VERDICT",
                       .help = "The mildest verdict that makes the exit status 1",
                       .choices = {"unknown", "suspect", "stale", "never"},
                       .fallback = "suspect"}},
          .run = run};
}

}  // namespace carry::cli::check_command
