#include "carry/app/hook/init.hpp"

#include <algorithm>

#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/base/text.hpp"

namespace carry::cli::init_command {
namespace {

using Type = hook::Step::Type;

std::string_view verb_for(Type type, bool dry_run) {
  switch (type) {
    case Type::created:
      return dry_run ? "would create" : "created";
    case Type::changed:
      return dry_run ? "would change" : "changed";
    case Type::moved:
      return dry_run ? "would move" : "moved";
    case Type::removed:
      return dry_run ? "would remove" : "removed";
    case Type::unchanged:
      return "in place";
    case Type::works:
      return "works";
    case Type::failed:
      break;
  }
  return "failed";
}

report::Colour colour_for(Type type) {
  if (type == Type::failed) return report::Colour::red;
  return type == Type::unchanged ? report::Colour::dim : report::Colour::green;
}

// For --check a failure is a finding. Otherwise it is an error.
void print_report(const hook::InitReport& done, bool dry_run, bool checks) {
  const report::Style style = style_for();
  size_t verb_width = 0;
  for (const hook::Step& step : done.steps)
    verb_width = std::max(verb_width, verb_for(step.type, dry_run).size());
  for (const hook::Step& step : done.steps) {
    const std::string verb = fmt::format("{:{}}", verb_for(step.type, dry_run), verb_width);
    const std::string what = printable(fmt::format("{}: {}", step.path, step.detail));
    if (step.type == Type::failed && !checks) {
      print_error(what);
    } else {
      print_line(style.paint(colour_for(step.type), verb) + "  " + what);
    }
  }
  if (done.steps.empty()) print_line("Nothing of carry's is installed here.");
  if (!done.to_do.empty()) print_line("\nLeft for you:");
  for (const std::string& task : done.to_do) print_line("- " + printable(task));
}

Result<int> run(const Arguments& arguments) {
  if (arguments.has("--instructions")) {
    print(hook::instructions());
    return exit_clear;
  }
  const bool checks = arguments.has("--check");
  if (checks && (arguments.has("--uninstall") || arguments.has("--dry-run") || arguments.has("--mcp"))) {
    return fail("--check cannot be used with --uninstall, --dry-run or --mcp");
  }
  const auto repository = git::Repository::open(arguments.place.folder);
  if (!repository) return fail(repository.error());
  if ((*repository)->root().empty())
    return fail("a bare repository has no working tree to install hooks for");

  hook::InitRequest request{.dry_run = arguments.has("--dry-run"), .mcp = arguments.has("--mcp")};
  for (const std::string& name : arguments.many("--client"))
    request.clients.push_back(hook::find_client(name));
  const auto act = checks ? hook::try_hooks : arguments.has("--uninstall") ? hook::uninstall : hook::install;
  const hook::InitReport done = act(**repository, request);
  print_report(done, request.dry_run, checks);
  if (std::ranges::count(done.steps, Type::failed, &hook::Step::type) == 0) return exit_clear;
  return checks ? exit_flagged : exit_failed;
}

}  // namespace

Command describe() {
  std::vector<std::string> clients;
  for (const hook::Client& client : hook::clients()) clients.emplace_back(client.name);
  return {.name = "init",
          .summary = "Install the hooks for git and for the agent clients in use",
          .options =
              {{.name = "--client",
                .takes = Option::Takes::many,
                .value_name = "NAME",
                .help = "These clients in place of those found; plain installs only git's hooks",
                .choices = clients},
               {.name = "--mcp",
                .help = "Also register `carry mcp` with the clients; with --uninstall, take out only that"},
               {.name = "--dry-run", .help = "Say what would change, and change nothing"},
               {.name = "--check", .help = "Run each installed hook and say whether it works"},
               {.name = "--uninstall", .help = "Take out what init put in"},
               {.name = "--instructions", .help = "Print the text that teaches an agent to write a carry"}},
          .run = run};
}

}  // namespace carry::cli::init_command
