#include "carry/app/restart/save.hpp"

#include "app/cli/restart_arguments.hpp"
#include "carry/os/signals.hpp"

namespace carry::cli::save_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto patience = duration_of(arguments, "--git-wait");
  if (!patience) return fail(patience.error());
  const os::SignalTrap trap;  // so that Ctrl-C during a hook still leaves the index as it was
  const auto outcome = restart::save(arguments.place, {.note = arguments.one("NOTE"),
                                                       .with = arguments.many("--with"),
                                                       .is_checkpoint = arguments.has("--checkpoint"),
                                                       .force = arguments.has("--force"),
                                                       .message = arguments.one("--message"),
                                                       .patience = *patience});
  if (!outcome) return fail(outcome.error());
  const auto style = style_for(outcome->folder);
  print(restart::findings_text(*outcome, style));
  if (!outcome->saved) {
    print_with_quote(restart::result_text(*outcome, style));
    return os::caught_signal() ? 128 + *os::caught_signal() : exit_flagged;
  }
  print_quoted(outcome->saved->hook_output);
  print(restart::result_text(*outcome, style));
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
                  {.name = "--force", .help = "Save even if a claim is stale, wrong or not re-checked"},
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
