#include <algorithm>

#include "app/hook/briefing_reply.hpp"
#include "app/hook/handoff.hpp"
#include "carry/app/hook/transcript.hpp"
#include "carry/base/path.hpp"
#include "carry/os/file.hpp"
#include "carry/os/signals.hpp"

// The hooks that watch a running session's context. They nearly always have nothing to say, and then read
// only .carry.yml, the session's state and the transcript's tail; the repository is opened when something is
// due.
namespace carry::hook {
namespace {

constexpr size_t config_file_limit = size_t{1} << 20U;
constexpr std::chrono::milliseconds late_log_wait{600};
// The reminder comes at this share of the size at which the client compacts, to leave room for the carry.
constexpr size_t reminder_percent = 90;
// Claude Code ends a session whose context comes within 23,000 tokens of the window and cannot be compacted.
// So a compaction is put off only if there is clearly room, counting the tool results that no reply has
// measured yet.
constexpr size_t room_to_hold = 50'000;
constexpr size_t fewest_bytes_per_token = 2;
constexpr std::chrono::milliseconds transcript_delay{400};
constexpr size_t smallest_window = 200'000;
constexpr size_t most_holds = 5;

/// A session at one event.
struct Watch {
  const Occasion& occasion;
  SessionState& state;
  std::optional<size_t> configured_limit;
  TranscriptNews news;
};

Result<std::optional<size_t>> configured_limit_in(const git::Checkout& checkout) {
  const std::string path = join_path(checkout.root, workspace::config_file);
  if (os::inspect(path).type == os::FileType::none) return std::nullopt;
  return os::read_file(path, config_file_limit)
      .and_then(workspace::parse_config)
      .map([](const workspace::Config& config) { return config.context_tokens; });
}

/// Why the carry is due now; nothing if it is not.
std::optional<std::string> reason_to_save(const Watch& watch) {
  if (watch.state.holds > 0) return "This session's context is about to be compacted";
  const size_t tokens = watch.news.context.tokens.value_or(0);
  if (watch.configured_limit && tokens > *watch.configured_limit) {
    return fmt::format(
        "This session's context holds {} tokens, past the {} that this project sets in .carry.yml", tokens,
        *watch.configured_limit);
  }
  const Compaction& compaction = watch.occasion.client.compaction;
  const size_t window = watch.state.window > 0 ? watch.state.window : compaction.window;
  const size_t compacts_at = window / 100 * compaction.percent;
  if (compacts_at == 0 || tokens <= compacts_at / 100 * reminder_percent) return std::nullopt;
  return fmt::format("This session's context holds {} tokens, and {} compacts it at about {}", tokens,
                     watch.occasion.client.title, compacts_at);
}

/// Opens the repository for a reply that is due.
template <class Answer>
Reply with_handoff(const Occasion& occasion, const Answer& answer) {
  const auto workspace = workspace::open_workspace(occasion.call.place, occasion.deadline);
  if (!workspace) return {.remark = workspace.error().message};
  return answer(*workspace, Handoff(*workspace, occasion.call));
}

/// The reminder, once for each time that the context fills.
Reply remind_if_due(Watch& watch, bool is_mid_turn) {
  const Replies& replies = watch.occasion.client.replies;
  SessionState& state = watch.state;
  const auto reason = reason_to_save(watch);
  if (!reason && watch.news.context.tokens) state.is_reminded = false;
  if (!reason || state.is_reminded) return {};
  return with_handoff(watch.occasion, [&](const workspace::Workspace&, const Handoff& handoff) {
    state.is_reminded = true;
    state.awaits_carry = is_mid_turn;
    state.carry = handoff.hash();
    return Reply{.out = fill_reply(is_mid_turn ? replies.tool : replies.stop,
                                   fmt::format("{}, so it is time to save the carry for a fresh session. {}",
                                               *reason, handoff.request(false)))};
  });
}

// At a turn's end a reply prolongs the turn, which only a missing handoff is worth.
Reply restore_briefing(Watch& watch, bool is_mid_turn) {
  const Replies& replies = watch.occasion.client.replies;
  return with_handoff(watch.occasion, [&](const workspace::Workspace& workspace, const Handoff& handoff) {
    if (!is_mid_turn && handoff.is_fresh(watch.state)) return Reply{};
    const Envelope envelope{is_mid_turn ? replies.tool : replies.stop, note_compaction(handoff, watch.state)};
    watch.state.awaits_carry &= is_mid_turn;
    return Reply{.out = envelope.around(gather_in_stages(workspace, watch.occasion, envelope))};
  });
}

// A model may pass over words in a tool's result, so the turn's end asks once more.
Reply insist_on_carry(Watch& watch) {
  watch.state.awaits_carry = false;
  return with_handoff(watch.occasion, [&](const workspace::Workspace&, const Handoff& handoff) {
    if (handoff.is_written(watch.state)) return Reply{};
    const std::string text = "This session was asked to write its carry, which is still unchanged. " +
                             handoff.request(!watch.state.is_reminded);
    return Reply{.out = fill_reply(watch.occasion.client.replies.stop, text)};
  });
}

bool may_hold(const Watch& watch) {
  if (watch.occasion.input.is_manual) return watch.state.holds == 0;
  const ContextSize& context = watch.news.context;
  const size_t window = watch.state.window > 0 ? watch.state.window : smallest_window;
  return watch.state.holds < most_holds && context.tokens &&
         *context.tokens + context.later_bytes / fewest_bytes_per_token + room_to_hold <= window;
}

/// Reads what is new in the session, lets `answer` reply, and stores the state that it leaves.
template <class Answer>
Reply watch_session(const Occasion& occasion, const Answer& answer) {
  const Input& input = occasion.input;
  if (input.is_subagent || input.transcript.empty()) return {};
  const auto checkout = git::find_checkout(occasion.call.place.folder);
  if (!checkout) return {};
  const auto limit = configured_limit_in(*checkout);
  if (!limit) return {.remark = limit.error().message};
  auto memory = SessionMemory::open(*checkout, input, occasion.deadline);
  if (!memory) return {.remark = memory.error().message};

  SessionState& state = memory->state();
  Watch watch{occasion, state, *limit, read_transcript(input.transcript, state.seen)};
  state.briefing = 0;
  state.seen = watch.news.seen;
  if (const size_t window = std::max(input.window, watch.news.context.window); window > 0)
    state.window = window;
  if (watch.news.compacted) {
    state.is_reminded = false;
    state.holds = 0;
    state.lacks_briefing = !occasion.client.compaction.is_announced;
  }
  const Reply reply = answer(watch);
  // Unless it is remembered, a reminder would come at every call.
  const auto kept = memory->keep();
  return kept ? reply : Reply{.remark = kept.error().message};
}

}  // namespace

Reply follow_tool_call(const Occasion& occasion) {
  return watch_session(occasion, [](Watch& watch) {
    return watch.state.lacks_briefing ? restore_briefing(watch, true) : remind_if_due(watch, true);
  });
}

Reply remind_at_stop(const Occasion& occasion) {
  if (occasion.input.must_stop) return {};
  if (occasion.client.logs_late) {
    await_logged_stop(occasion.input.transcript,
                      Deadline(std::min(late_log_wait, occasion.deadline.remaining() / 2)));
  }
  return watch_session(occasion, [](Watch& watch) {
    if (watch.state.lacks_briefing) return restore_briefing(watch, false);
    const Reply reminder = remind_if_due(watch, false);
    return watch.state.awaits_carry ? insist_on_carry(watch) : reminder;
  });
}

Reply hold_compaction(const Occasion& occasion) {
  const std::string_view reply = occasion.client.replies.hold;
  if (reply.empty()) return {};
  if (!occasion.input.is_manual) os::pause_for(std::min(transcript_delay, occasion.deadline.remaining() / 2));
  return watch_session(occasion, [&](Watch& watch) {
    if (!may_hold(watch)) return Reply{};
    return with_handoff(occasion, [&](const workspace::Workspace&, const Handoff& handoff) {
      if (handoff.is_fresh(watch.state)) return Reply{};
      // The model does not see this reply, so the next tool call has to ask it.
      if (watch.state.holds++ == 0) watch.state.is_reminded = false;
      return Reply{
          .out = fill_reply(reply,
                            "The carry does not hold this session's work yet. Have the agent write it "
                            "and run `carry save --checkpoint`, or compact again to go on without it.")};
    });
  });
}

}  // namespace carry::hook
