#include "carry/app/hook/events.hpp"

#include <algorithm>
#include <charconv>

#include "app/hook/handlers.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"
#include "carry/os/watchdog.hpp"

namespace carry::hook {
namespace {

using std::chrono::milliseconds;

constexpr size_t input_limit = size_t{8} << 20U;

milliseconds time_allowed() {
  const std::string setting = os::environment("CARRY_HOOK_DEADLINE_MS").value_or("");
  int count = 2000;
  std::from_chars(setting.data(), setting.data() + setting.size(), count);
  return milliseconds(std::max(count, 0));
}

// A reply crosses from the watched process as its remark, a line end and its output.
std::string packed(const Reply& reply) {
  return printable(reply.remark) + "\n" + reply.out;
}

Reply unpacked(const std::string& bytes) {
  const size_t line_end = bytes.find('\n');
  return {.out = bytes.substr(line_end + 1), .remark = bytes.substr(0, line_end)};
}

Reply handle(const Occasion& occasion) {
  const std::string& event = occasion.call.event;
  if (event == "session-start") return start_session(occasion);
  if (event == "post-tool") return follow_tool_call(occasion);
  if (event == "pre-compact") return hold_compaction(occasion);
  return event == "stop" ? remind_at_stop(occasion) : report_outdated(occasion);
}

// Fails if a client's input was cut off here. What is malformed as sent counts as no input.
Result<Input> input_within(Deadline deadline) {
  std::optional<Input> input;
  const auto is_whole = [&](std::string_view bytes) { return (input = read_input(bytes)).has_value(); };
  const std::string bytes = os::read_input_until(is_whole, input_limit, deadline);
  if (input || !trim(bytes).starts_with('{')) return input.value_or(Input());
  if (bytes.size() >= input_limit)
    return fail("the hook's input is larger than the limit of {} MB, and was not read", input_limit >> 20U);
  if (deadline.passed()) return fail("the hook's input did not arrive in time, and was not read");
  return Input();
}

Reply reply_in_time(const Call& call, const Client& named, bool reads_input) {
  const milliseconds allowed = time_allowed();
  const Deadline last_moment(allowed * 19 / 20);
  const Deadline deadline(allowed * 4 / 5);
  const auto read = reads_input ? input_within(Deadline(allowed / 4)) : Input();
  const Input input = read.value_or(Input());
  const std::string input_fault = read ? "" : read.error().message;
  // Other clients run Claude Code's hooks and plugins too, and have to be answered in their own shapes.
  const Client& client = named.name == "claude" && input.sender != nullptr ? *input.sender : named;
  const os::Watched watched = os::watch(
      [&](const os::Offer& offer) {
        Occasion occasion{call, client, input, deadline, [&](const Reply& reply) { offer(packed(reply)); }};
        occasion.input_fault = input_fault;
        occasion.input.transcript = transcript_of(client, input);
        // The input's folder follows a session into a worktree, where the environment's does not.
        if (call.place.folder == "." && os::inspect_target(input.folder).type == os::FileType::folder)
          occasion.call.place.folder = input.folder;
        occasion.offer(handle(occasion));
      },
      last_moment);
  if (watched.answer) {
    Reply reply = unpacked(*watched.answer);
    if (reply.remark.empty()) reply.remark = input_fault;
    return reply;
  }
  const std::string why = watched.end == os::Watched::End::late
                              ? fmt::format("the hook ran out of time after {} ms", allowed.count())
                              : "the hook ended abnormally";
  if (call.event == "session-start") return failed_start(client, why);
  return {.remark = why + ", so nothing was checked"};
}

}  // namespace

std::string probe_answer(std::string_view event) {
  return fmt::format("the {} hook works", event);
}

Reply respond(const Call& call) {
  const bool from_client = std::ranges::count(client_events, call.event) > 0;
  if (!from_client && std::ranges::count(git_events, call.event) == 0) {
    return {.remark = fmt::format("there is no hook for \"{}\"", call.event)};
  }
  const Client* client = find_client(call.client);
  if (client == nullptr) return {.remark = fmt::format("there is no client called \"{}\"", call.client)};
  Reply reply = reply_in_time(call, *client, from_client);
  if (reply.remark.empty() && os::environment(std::string(probe_variable))) {
    reply.remark = probe_answer(call.event);
  }
  return reply;
}

}  // namespace carry::hook
