#include "observe/forge/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"

namespace carry::observe {
namespace {

constexpr std::chrono::seconds forge_timeout{30};
constexpr size_t longest_cause = 160;

// A server's or a program's words, as one safe line.
std::string as_cause(std::string_view text) {
  const std::string line = printable(without_credentials(text));
  std::vector<std::string> words;
  for (const auto word : split(line, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return shortened(join(words, " "), longest_cause);
}

std::string cause_of_failure(const std::string& program, const std::string& host, const os::Completed& done,
                             const Json& reply) {
  constexpr int gh_needs_login = 4;
  std::string said = error_at(reply, "");
  if (said.empty()) said = as_cause(text_field(reply, "message") + " " + done.err);
  const std::string lower = ascii_lower(said + done.err);
  const auto says = [&](std::string_view phrases) {
    return std::ranges::any_of(split(phrases, '|'),
                               [&](std::string_view phrase) { return contains(lower, phrase); });
  };
  if (says("rate limit|too many requests|http 429"))
    return fmt::format("the rate limit of {} is used up", host);
  if (says("error connecting|dial tcp|no such host|network is unreachable|i/o timeout"))
    return fmt::format("{} cannot be reached: offline?", host);
  if (done.status == gh_needs_login ||
      says("auth login|http 401|401 unauthorized|bad credentials|invalid token|unauthenticated"))
    return fmt::format("{0} is not logged in to {1}: run '{0} auth login'", program, host);
  return said.empty() ? fmt::format("{} gave no reply that can be read", program)
                      : fmt::format("{} failed: {}", program, said);
}

}  // namespace

Result<os::Completed> run_forge_program(std::vector<std::string> arguments, std::string input) {
  return os::run({.arguments = std::move(arguments),
                  .environment = {{"GH_PROMPT_DISABLED", "1"},
                                  {"GH_NO_UPDATE_NOTIFIER", "1"},
                                  {"GH_TELEMETRY", "false"},
                                  {"GH_FORCE_TTY", std::nullopt},
                                  {"GLAB_CHECK_UPDATE", "false"},
                                  {"GLAB_SEND_TELEMETRY", "false"},
                                  {"CLICOLOR_FORCE", std::nullopt},
                                  {"NO_COLOR", "1"}},
                  .input = std::move(input),
                  .deadline = Deadline(forge_timeout)});
}

Result<Json> query_forge(std::vector<std::string> arguments, const std::string& host, std::string input) {
  const std::string program = arguments.front();
  const Deadline deadline(forge_timeout);
  const auto done = run_forge_program(std::move(arguments), std::move(input));
  if (!done && deadline.passed())
    return fail("{} did not answer within {} seconds", host, forge_timeout.count());
  if (!done) return fail("{} is not installed, or cannot be run", program);
  // A partial reply ends with status 1, and its data is good.
  Json reply = parse_json(done->out).value_or(Json());
  if (field(reply, "data").is_object()) return reply;
  return fail("{}", cause_of_failure(program, host, *done, reply));
}

std::string error_at(const Json& reply, std::string_view part) {
  for (const Json& error : field(reply, "errors")) {
    const Json& path = field(error, "path");
    const auto is_part = [&](const Json& step) {
      return step.is_string() && step.get_ref<const std::string&>() == part;
    };
    if (!part.empty() && std::none_of(path.begin(), path.end(), is_part)) continue;
    const std::string message = as_cause(text_field(error, "message"));
    return message.empty() ? "an error with no message" : message;
  }
  return {};
}

const Json& nodes_of(const Json& connection) {
  static const Json none = Json::array();
  const Json& nodes = field(connection, "nodes");
  return nodes.is_array() ? nodes : none;
}

}  // namespace carry::observe
