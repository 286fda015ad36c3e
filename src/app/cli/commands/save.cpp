#include "carry/app/restart/save.hpp"

#include "app/cli/restart_arguments.hpp"
#include "carry/app/restart/carry_file.hpp"
#include "carry/base/path.hpp"
#include "carry/check/check.hpp"
#include "carry/os/file.hpp"
#include "carry/os/signals.hpp"
#include "carry/report/text.hpp"
#include "carry/upkeep/warning.hpp"

namespace carry::cli::save_command {
namespace {

Result<std::string> companion(const workspace::Workspace& workspace, const std::string& argument) {
  auto path = workspace::repository_path(workspace, argument);
  if (!path) return path;
  git::Repository& repository = *workspace.repository;
  if (repository.at(repository.head()).exists(*path)) return path;
  if (os::inspect(join_path(repository.root(), *path)).type == os::FileType::none) {
    return fail("--with {}: there is no such file or folder", argument);
  }
  if (restart::is_private(repository, *path)) return fail("--with {}: git ignores it", argument);
  return path;
}

Result<restart::SaveRequest> request_from(const workspace::Workspace& workspace, const Arguments& arguments) {
  const auto path = restart::locate_carry(workspace, arguments.one("NOTE"));
  if (!path) return fail(path.error());
  if (!*path) return fail("{}", no_carry_found);
  const auto patience = duration_of(arguments, "--git-wait");
  if (!patience) return fail(patience.error());
  restart::SaveRequest request{.path = **path,
                               .is_checkpoint = arguments.has("--checkpoint"),
                               .message = arguments.one("--message"),
                               .patience = *patience};
  if (request.message && trim(*request.message).empty()) return fail("--message is empty");
  for (const auto& argument : arguments.many("--with")) {
    auto other = companion(workspace, argument);
    if (!other) return fail(other.error());
    request.with.push_back(std::move(*other));
  }
  return request;
}

void show_findings(const workspace::Workspace& workspace, const check::Report& report,
                   const report::Style& style) {
  const auto& note = report.notes.front();
  for (const auto& diagnostic : report.diagnostics) print_line(report::diagnostic_text(diagnostic, style));
  for (const auto& checked : note.claims) {
    if (check::is_flagged(checked.finding.verdict)) print(report::claim_text(note, checked, style));
  }
  for (const auto& warning : upkeep::belief_warnings(workspace, note)) {
    const auto message = fmt::format("[{}] {}", warning.rule, warning.message);
    print_line(report::diagnostic_text({warning.path, warning.line, message}, style));
    if (!warning.advice.empty()) print_line(fmt::format("      = {}", printable(warning.advice)));
  }
}

void show_saved(const restart::Saved& saved, const restart::SaveRequest& request,
                const report::Style& style) {
  print_quoted(saved.hook_output);
  const auto where =
      saved.private_ref ? fmt::format(" on {} (git ignores the note)", *saved.private_ref) : "";
  print_line(fmt::format("{} {} in {}{}; {}.", style.paint(report::Colour::green, "Saved"),
                         style.path(request.path), saved.commit.brief(), where,
                         request.is_checkpoint ? "a checkpoint" : "ready for a restart"));
}

Result<int> run(const Arguments& arguments) {
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  const auto request = request_from(*workspace, arguments);
  if (!request) return fail(request.error());
  const auto style = style_for(workspace->folder);
  const auto refuse = [&](const std::string& why) {
    print_with_quote(fmt::format("{} was not saved: {}", style.path(request->path), why));
    return exit_flagged;
  };
  if (const auto obstacle = restart::obstacle(*workspace, *request)) return refuse(obstacle->message);

  const auto report = check::check_notes(*workspace, {{.path = request->path}});
  if (!report) return fail(report.error());
  show_findings(*workspace, *report, style);
  const check::Tally tally = report->notes.front().tally();
  const size_t untrue = tally.stale + tally.wrong;
  const bool objected = !restart::objections(report->notes.front(), request->with).empty();
  if (objected && !arguments.has("--force")) {
    return refuse(fmt::format("it has {}. Correct the note, or save it as it is with --force",
                              counted(untrue, "untrue claim")));
  }

  const os::SignalTrap trap;  // so that Ctrl-C during a hook still leaves the index as it was
  auto saved = restart::commit_carry(arguments.place, *request);
  if (!saved) {
    const int status = refuse(saved.error().message);
    return os::caught_signal() ? 128 + *os::caught_signal() : status;
  }
  show_saved(*saved, *request, style);
  if (untrue > 0) {
    saved->remarks.push_back(
        objected ? fmt::format("saved with {}, as --force asked", counted(untrue, "untrue claim"))
                 : fmt::format("only uncommitted work contradicts {}", counted(untrue, "claim")));
  }
  if (auto left = restart::uncommitted_work(arguments.place)) saved->remarks.push_back(std::move(*left));
  for (const auto& remark : saved->remarks) print_line(fmt::format("note: {}", printable(remark)));
  return exit_clear;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {
      .name = "save",
      .summary = "Check the carry, then commit it and nothing else",
      .options = {{.name = "NOTE", .takes = Takes::one, .help = "The note to save; by default, the carry"},
                  {.name = "--with",
                   .takes = Takes::many,
                   .value_name = "PATH",
                   .help = "Commit these files and folders too"},
                  {.name = "--checkpoint", .help = "Save without asking for a restart"},
                  {.name = "--force", .help = "Save even if a claim is stale or wrong"},
                  {.name = "--message",
                   .takes = Takes::one,
                   .value_name = "TEXT",
                   .help = "The commit's message, in place of \"chore: save NOTE\""},
                  {.name = "--git-wait",
                   .takes = Takes::one,
                   .value_name = "DURATION",
                   .help = "How long another process may hold a lock of git's",
                   .fallback = "30s"}},
      .run = run};
}

}  // namespace carry::cli::save_command
