#include "app/hook/briefing_reply.hpp"
#include "app/hook/handoff.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/brief/starts.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"
#include "carry/workspace/faulty_config.hpp"

namespace carry::hook {
namespace {

// Two hooks for one start run side by side, or one straight after the other.
constexpr int64_t same_start_seconds = 30;

bool is_first_start(const Input& input) {
  return input.source.empty() || is_one_of(input.source, "startup new");
}

// The loop's variables also reach a client that its session starts in another repository.
bool was_briefed_by_loop(const git::Repository& repository, const Occasion& occasion) {
  return !occasion.client.replies.start.empty() && is_first_start(occasion.input) &&
         os::environment("CARRY_BRIEFED") == "1" &&
         is_within(os::environment("CARRY_BRIEF").value_or(""), repository.common_dir());
}

// The briefing is worded as of `time`, so that the ages in it do not tell two copies apart.
uint64_t hash_of_start(const Occasion& occasion, brief::Briefing& gathered, int64_t time) {
  std::swap(gathered.time, time);
  const std::string text = brief::briefing(gathered);
  std::swap(gathered.time, time);
  const Input& input = occasion.input;
  return stable_hash(
      fmt::format("{} {} {}", occasion.client.name, is_first_start(input) ? "" : input.source, text));
}

bool repeats_last_start(const Occasion& occasion, brief::Briefing& gathered, const SessionState& state) {
  return gathered.time - state.briefed_time <= same_start_seconds &&
         state.briefing == hash_of_start(occasion, gathered, state.briefed_time);
}

/// Brings the session's state up to date. Returns the briefing's preface, or nothing if another hook, such as
/// a plugin's beside the project's, has just given this very briefing.
std::optional<std::string> claim_start(const workspace::Workspace& workspace, const Occasion& occasion,
                                       brief::Briefing& gathered) {
  const git::Repository& repository = *workspace.repository;
  const Input& input = occasion.input;
  auto memory = SessionMemory::open({repository.root(), repository.common_dir()}, input, occasion.deadline);
  if (!memory) return "";
  SessionState& state = memory->state();
  if (repeats_last_start(occasion, gathered, state)) return std::nullopt;

  const Handoff handoff(workspace, occasion.call);
  std::string preface;
  if (input.source == "compact") {
    preface = note_compaction(handoff, state);
  } else if (input.source != "resume" || !state.carry) {
    state = {.window = state.window, .carry = handoff.hash()};
  }
  state.seen = os::inspect_target(input.transcript).size;
  state.briefed_time = gathered.time;
  state.briefing = hash_of_start(occasion, gathered, gathered.time);
  // A git directory that cannot be written costs a session its reminders, but never its briefing.
  static_cast<void>(memory->keep());
  if (is_first_start(input)) memory->remove_old_sessions();
  return preface;
}

}  // namespace

Reply failed_start(const Client& client, const std::string& why) {
  return {.out = Envelope{client.replies.start}.around({.problems = {why}}), .remark = why};
}

Reply start_session(const Occasion& occasion) {
  auto workspace = workspace::open_workspace(occasion.call.place, occasion.deadline);
  const auto fault = workspace ? std::nullopt : std::optional(workspace.error().message);
  if (fault) workspace = workspace::open_despite_config(occasion.call.place, occasion.deadline);
  if (!workspace) return failed_start(occasion.client, workspace.error().message);
  Envelope envelope{occasion.client.replies.start};
  if (!occasion.input_fault.empty()) {
    envelope.preface = printable(fmt::format("Warning: {}. This briefing is for {}. If you work in another "
                                             "worktree, run `carry hook session-start` "
                                             "there for your own.",
                                             occasion.input_fault, workspace->repository->root())) +
                       "\n";
  }
  brief::Briefing gathered = gather_in_stages(*workspace, occasion, envelope, fault);
  const auto preface = claim_start(*workspace, occasion, gathered);
  if (!preface || was_briefed_by_loop(*workspace->repository, occasion)) return {};

  envelope.preface += *preface;
  Reply reply{.out = envelope.around(gathered), .remark = fault.value_or("")};
  occasion.offer(reply);
  if (occasion.input.source != "compact" && !os::environment(std::string(probe_variable)))
    static_cast<void>(brief::log_start(*workspace, gathered));
  return reply;
}

}  // namespace carry::hook
