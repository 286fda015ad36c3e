#include <algorithm>

#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/check/observing.hpp"
#include "carry/observe/observer.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/signals.hpp"
#include "carry/os/watched_run.hpp"

namespace carry::cli::observe_command {
namespace {

/// A line on a terminal that says what is running and for how long. It is wiped at the end.
class ProgressLine {
 public:
  ProgressLine(std::string_view name, size_t number, size_t total)
      : label_(fmt::format("Observing {} ({} of {})", name, number, total)) {
    redraw();
  }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (!drawn_.empty()) print_aside("\r" + std::string(display_width(drawn_), ' ') + "\r");
  }

  void redraw() {
    const std::string line = fmt::format("{}, {} s", label_, os::now() - started_);
    if (!is_shown_ || line == drawn_) return;
    drawn_ = line;
    print_aside("\r" + line);
  }

 private:
  std::string label_;
  std::string drawn_;
  int64_t started_ = os::now();
  bool is_shown_ = os::is_terminal(os::Stream::error);
};

Result<int> pass_through(const workspace::Workspace& workspace, const std::vector<std::string>& command) {
  const auto passed = observe::observe_command(workspace, command);
  if (!passed) return fail(passed.error());
  if (!passed->run) {
    print_error("nothing was recorded: " + passed->run.error().message);
  } else if (!passed->run->doubt.empty()) {
    print_error("this run proves nothing: " + passed->run->doubt);
  } else if (os::is_terminal(os::Stream::error)) {
    print_error("recorded that it " + observe::outcome_of(*passed->run));
  }
  if (!passed->exit.by_signal) return passed->exit.number;
  os::die_by_signal(passed->exit.number);
  return os::signal_status_base + passed->exit.number;
}

void show(const check::Look& look, const report::Style& style) {
  using enum check::Look::Outcome;
  const auto colour = look.outcome == failed ? report::Colour::red : report::Colour::yellow;
  for (const std::string& line : look.lines)
    print_line(look.outcome == passed ? line : style.paint(colour, line));
  for (const std::string_view line : split_lines(look.last_output)) print_line(fmt::format("    | {}", line));
}

Result<std::vector<std::string>> names_to_observe(const workspace::Config& config,
                                                  const Arguments& arguments) {
  const std::vector<std::string> known = check::observable_names(config);
  std::vector<std::string> names;
  for (const std::string& name : arguments.many("NAME")) {
    if (std::ranges::find(known, name) == known.end())
      return fail("there is no probe '{}'; {} (to observe a command, put -- before it)", name,
                  suggest(name, known));
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names.empty() ? known : names;
}

Result<int> run(const Arguments& arguments) {
  if (arguments.has("CMD") && arguments.has("NAME")) return fail("name probes or a command, not both");
  if (arguments.has("CMD") && arguments.many("CMD").empty()) return fail("name a command after --");
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  if (arguments.has("CMD")) return pass_through(*workspace, arguments.many("CMD"));

  const auto names = names_to_observe(workspace->config, arguments);
  if (!names) return fail(names.error());
  const os::SignalTrap trap;
  bool saw_all = true;
  for (size_t i = 0; i < names->size() && !os::caught_signal(); ++i) {
    const check::Look look = [&] {
      ProgressLine progress(names->at(i), i + 1, names->size());
      return check::look_at(*workspace, names->at(i), [&] { progress.redraw(); });
    }();
    show(look, style_for());
    saw_all = saw_all && look.outcome != check::Look::Outcome::not_observed;
  }
  if (const auto signal = os::caught_signal()) return os::signal_status_base + *signal;
  return saw_all ? exit_clear : exit_flagged;
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {
      .name = "observe",
      .summary = "Run tests and probes, ask the forge, and record what was seen for later checks",
      .options = {{.name = "NAME",
                   .takes = Takes::many,
                   .help = "Probes of .carry.yml, or forge for pull requests and issues (default: all)"},
                  {.name = "CMD", .takes = Takes::many, .help = "After --, a command to run as if typed"}},
      .run = run};
}

}  // namespace carry::cli::observe_command
