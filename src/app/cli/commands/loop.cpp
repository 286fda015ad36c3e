#include "carry/app/restart/loop.hpp"

#include <algorithm>
#include <charconv>

#include "app/cli/restart_arguments.hpp"
#include "carry/base/path.hpp"

namespace carry::cli::loop_command {
namespace {

Result<int> stop(const Arguments& arguments) {
  if (!arguments.many("CMD").empty()) return fail("--stop takes no command");
  const auto loop = restart::request_stop(arguments.place, arguments.one("--note"));
  if (!loop) return fail(loop.error());
  if (!*loop) {
    print_error("no loop is running on this carry");
    return exit_flagged;
  }
  print_line(fmt::format("The loop (process {}) will stop when its running session has finished.", **loop));
  return exit_clear;
}

Result<int> count_of(const Arguments& arguments, std::string_view option, int least) {
  constexpr int most = 1'000'000'000;
  const std::string text = arguments.one(option).value_or("");
  int count = 0;
  const bool is_number =
      all_digits(text) && std::from_chars(text.data(), &text[text.size()], count).ec == std::errc{};
  if (!is_number || count < least || count > most)
    return fail("{}: `{}` is not a whole number from {} to {}", option, text, least, most);
  return count;
}

// The loop could end only its screen, and each session would go on working in the shared server.
bool is_codex_with_shared_server(const std::vector<std::string>& command) {
  return file_name(command.front()) == "codex" &&
         std::ranges::none_of(
             command, [](const std::string& argument) { return is_one_of(argument, "exec e --no-daemon"); });
}

Result<restart::LoopOptions> options_from(const Arguments& arguments) {
  restart::LoopOptions options{.place = arguments.place,
                               .note = arguments.one("--note"),
                               .command = arguments.many("CMD"),
                               .until = arguments.one("--until"),
                               .observes = arguments.has("--observe"),
                               .say = print_with_quote};
  if (options.command.empty()) return fail("name the agent to run: carry loop -- CMD...");
  const auto limit = count_of(arguments, "--max-sessions", 1);
  if (!limit) return fail(limit.error());
  options.max_sessions = *limit;
  const auto retries = count_of(arguments, "--retries", 0);
  if (!retries) return fail(retries.error());
  options.retries = *retries;
  std::vector<std::pair<std::string_view, std::chrono::milliseconds*>> durations{
      {"--settle", &options.settle},
      {"--grace", &options.grace},
      {"--git-wait", &options.git_wait},
      {"--retry-wait", &options.retry_wait}};
  if (arguments.has("--session-timeout"))
    durations.emplace_back("--session-timeout", &options.session_timeout.emplace());
  if (arguments.has("--max-time")) durations.emplace_back("--max-time", &options.max_time.emplace());
  for (const auto& [name, target] : durations) {
    const auto duration = duration_of(arguments, name);
    if (!duration) return fail(duration.error());
    *target = *duration;
  }
  if (options.session_timeout == std::chrono::milliseconds(0))
    return fail("--session-timeout: 0 would end each session at once; leave the option out for no limit");
  return options;
}

Result<int> run(const Arguments& arguments) {
  if (arguments.has("--stop")) return stop(arguments);
  const auto options = options_from(arguments);
  if (!options) return fail(options.error());
  for (const auto& argument : options->command) {
    if (argument == "{brief}" || !contains(argument, "{brief}")) continue;
    print_error("warning: {brief} is replaced only as a whole argument; a script can read \"$CARRY_BRIEF\"");
  }
  if (is_codex_with_shared_server(options->command))
    print_error("warning: give codex --no-daemon, or its sessions outlive the loop in a shared server");
  const auto stopped = restart::run_loop(*options);
  if (!stopped) return fail(stopped.error());
  print_error("loop stopped: " + stopped->why);
  return stopped->status;
}

Option duration_option(std::string_view name, std::string_view fallback, std::string_view help) {
  return {.name = name,
          .takes = Option::Takes::one,
          .value_name = "DURATION",
          .help = help,
          .fallback = fallback};
}

}  // namespace

Command describe() {
  using Takes = Option::Takes;
  return {
      .name = "loop",
      .summary = "Run an agent, and start it afresh each time that it saves its carry",
      .options = {{.name = "CMD",
                   .takes = Takes::many,
                   .help = "The agent, after --. Its briefing is in the file $CARRY_BRIEF"},
                  {.name = "--max-sessions",
                   .takes = Takes::one,
                   .value_name = "N",
                   .help = "Stop after so many sessions",
                   .fallback = "10"},
                  duration_option("--max-time", "", "Start no session after so long, such as 8h"),
                  duration_option("--session-timeout", "",
                                  "End a session that runs longer, keep its note and go on"),
                  {.name = "--retries",
                   .takes = Takes::one,
                   .value_name = "N",
                   .help = "Try so many times more after a session that fails and leaves no carry",
                   .fallback = "0"},
                  duration_option("--retry-wait", "1m",
                                  "Before the first retry; it doubles for each further one"),
                  {.name = "--until",
                   .takes = Takes::one,
                   .value_name = "PROBE",
                   .help = "Believe status: done only if this probe of .carry.yml then passes"},
                  {.name = "--observe", .help = "Run the probes and ask the forge before each session"},
                  duration_option("--settle", "2s",
                                  "Between a save that asks for a restart and ending the session"),
                  duration_option("--grace", "10s", "Between SIGTERM and SIGKILL"),
                  duration_option("--git-wait", "60s",
                                  "How long to wait for the session's git processes, a rebase or a lock"),
                  {.name = "--note",
                   .takes = Takes::one,
                   .value_name = "PATH",
                   .help = "The carry, where several notes qualify"},
                  {.name = "--stop", .help = "Ask the running loop to stop when its session has finished"}},
      .run = run};
}

}  // namespace carry::cli::loop_command
