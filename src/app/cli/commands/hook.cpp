#include "carry/app/cli/command.hpp"
#include "carry/app/cli/output.hpp"
#include "carry/app/hook/events.hpp"

namespace carry::cli::hook_command {
namespace {

Result<int> run(const Arguments& arguments) {
  const auto rest = arguments.many("ARGUMENT");
  const hook::Reply reply = hook::respond({.event = arguments.one("EVENT").value_or(""),
                                           .client = arguments.one("--client").value_or(""),
                                           .argument = rest.empty() ? "" : rest.front(),
                                           .place = arguments.place});
  print(reply.out);
  if (!reply.remark.empty()) print_error(reply.remark);
  return exit_clear;
}

}  // namespace

Command describe() {
  std::vector<std::string> events(hook::client_events.begin(), hook::client_events.end());
  events.insert(events.end(), hook::git_events.begin(), hook::git_events.end());
  std::vector<std::string> clients;
  for (const hook::Client& client : hook::clients()) clients.emplace_back(client.name);
  return {.name = "hook",
          .summary = "Answer an agent client's hook or git's; always exits 0",
          .options = {{.name = "EVENT",
                       .takes = Option::Takes::one,
                       .help = "What has happened",
                       .choices = events,
                       .required = true},
                      {.name = "ARGUMENT",
                       .takes = Option::Takes::many,
                       .help = "What git gave its hook; for a client's event, the carry's path"},
                      {.name = "--client",
                       .takes = Option::Takes::one,
                       .value_name = "NAME",
                       .help = "The agent client that calls",
                       .choices = clients,
                       .fallback = "plain"}},
          .run = run};
}

}  // namespace carry::cli::hook_command
