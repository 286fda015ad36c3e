#include "carry/observe/trust.hpp"

#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/text.hpp"
#include "carry/observe/runs.hpp"

namespace carry::cli::trust_command {
namespace {

// What is accepted must be what is seen, so each byte that a terminal might hide or obey is spelled out.
std::string visible(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    const char32_t letter = next_code_point(text, at);
    const std::string_view bytes = text.substr(begin, at - begin);
    if ((letter >= ' ' && letter <= '~') || (is_word_character(letter) && display_width(bytes) > 0)) {
      shown += bytes;
    } else {
      shown += letter == '\n' ? "\\n" : fmt::format("\\u{{{:x}}}", static_cast<uint32_t>(letter));
    }
  }
  return shown;
}

void show(const observe::ProbeTerms& terms, const Result<>& trusted) {
  const workspace::Probe& probe = terms.probe;
  print_line(fmt::format("{} ({})", probe.name, trusted ? "trusted" : visible(trusted.error().message)));
  print_line("  runs     " + visible(observe::command_line(probe.run)));
  if (probe.is_reading()) print_line("  reads    " + visible(probe.about));
  if (!probe.junit.empty()) print_line("  report   " + visible(probe.junit));
  for (const auto& script : terms.scripts) print_line("  script   " + visible(script.first));
}

bool is_confirmed() {
  print("Trust these probes? [y/N] ");
  return is_one_of(ascii_lower(trim(os::read_terminal_line())), "y yes");
}

Result<int> revoke(const Arguments& arguments) {
  if (arguments.has("--yes")) return fail("--revoke asks nothing, so it takes no --yes");
  // Not through the workspace, so that a broken configuration cannot stand in the way.
  const auto revoked = git::Repository::open(arguments.place.folder).and_then([](const auto& repository) {
    return observe::revoke_trust(*repository);
  });
  if (!revoked) return fail(revoked.error());
  print_line(*revoked ? "No probe of this repository is trusted any more." : "No probe was trusted here.");
  return exit_clear;
}

Result<int> run(const Arguments& arguments) {
  if (arguments.has("--revoke")) return revoke(arguments);
  const auto workspace = workspace::open_workspace(arguments.place);
  if (!workspace) return fail(workspace.error());
  if (workspace->config.probes.empty()) {
    print_line(fmt::format("There is nothing to trust: {} has no probes.", workspace::config_file));
    return exit_clear;
  }
  std::vector<observe::ProbeTerms> shown;
  bool are_trusted = true;
  for (const workspace::Probe& probe : workspace->config.probes) {
    auto terms = observe::terms_of(*workspace, probe);
    if (!terms) return fail(terms.error());
    const auto trusted = observe::check_trust(*workspace, *terms);
    are_trusted = are_trusted && trusted;
    show(*terms, trusted);
    shown.push_back(std::move(*terms));
  }
  print(
      "\nProbes run with your rights whenever `carry observe` does. Trust ends when a probe or a script "
      "listed\n"
      "here changes. A test command still runs the rest of the repository's code, whoever changed it.\n");
  if (are_trusted) return exit_clear;
  const bool can_ask = os::is_terminal(os::Stream::input) && os::is_terminal(os::Stream::output);
  if (!arguments.has("--yes") && !(can_ask && is_confirmed())) {
    print_error(can_ask ? "nothing was trusted" : "nothing was trusted: without a terminal, it needs --yes");
    return exit_flagged;
  }
  if (auto granted = observe::grant_trust(*workspace, shown); !granted) return fail(granted.error());
  print_line(fmt::format("Trusted {}.", counted(shown.size(), "probe")));
  return exit_clear;
}

}  // namespace

Command describe() {
  return {.name = "trust",
          .summary = "Show the probes of .carry.yml, and allow them to run",
          .options = {{.name = "--yes", .help = "Trust them without being asked"},
                      {.name = "--revoke", .help = "End the trust in this repository's probes"}},
          .run = run};
}

}  // namespace carry::cli::trust_command
