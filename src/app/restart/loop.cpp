#include "carry/app/restart/loop.hpp"

#include <algorithm>
#include <array>

#include "app/restart/loop_lock.hpp"
#include "app/restart/progress.hpp"
#include "app/restart/watch.hpp"
#include "app/restart/work_left.hpp"
#include "carry/app/restart/carry_file.hpp"
#include "carry/app/restart/save.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/brief/starts.hpp"
#include "carry/check/observing.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/signals.hpp"
#include "carry/report/style.hpp"

namespace carry::restart {
namespace {

std::string premise_of(const brief::Briefing& briefing) {
  if (!briefing.carry) return "with no carry";
  const size_t flagged = briefing.report ? briefing.report->tally().flagged() : 0;
  if (flagged == 0) return fmt::format("from {}", *briefing.carry);
  return fmt::format("from {}, with {} flagged in its notes", *briefing.carry, flagged);
}

// The client's start hook then has neither a briefing to give nor a start to log.
bool passes_briefing(const std::vector<std::string>& command) {
  return std::ranges::any_of(command, [](const std::string& argument) {
    return argument == "{brief}" || contains_word(argument, "CARRY_BRIEF");
  });
}

std::string ending_text(Ending ending, const os::Exit& exit) {
  if (ending == Ending::exited) return exit.text();
  if (ending == Ending::timed_out) return "timed out";
  return ending == Ending::interrupted ? "interrupted" : "restart requested";
}

std::string place_in_run(const Situation& situation) {
  if (situation.retried == 0) return fmt::format("{} of {}", situation.sessions, situation.max_sessions);
  return fmt::format("{} ({} of {}, not counting retries)", situation.sessions,
                     situation.sessions - situation.retried, situation.max_sessions);
}

std::string exact_duration(std::chrono::milliseconds time) {
  constexpr std::array<std::pair<size_t, std::string_view>, 3> units{
      {{3'600'000, "hour"}, {60'000, "minute"}, {1000, "second"}}};
  const auto count = static_cast<size_t>(time.count());
  for (const auto& [length, name] : units) {
    if (count >= length && count % length == 0) return counted(count / length, name);
  }
  return counted(count, "millisecond");
}

class Loop {
 public:
  explicit Loop(const LoopOptions& options) : options_(&options) {
    situation_.max_sessions = options.max_sessions;
    situation_.max_retries = options.retries;
    if (options.max_time) time_limit_ = Deadline(*options.max_time);
  }

  Result<Stop> run() {
    if (auto ready = open_first(); !ready) return fail(ready.error());
    await_earlier_session();
    if (const auto signal = os::caught_signal()) return stop_by_signal(*signal);
    // The first session may rewrite the note, so text that no commit holds yet is committed before it.
    const auto recovered =
        lock_.follows_a_killed_loop() ? std::optional("its loop was killed") : std::nullopt;
    if (auto kept = keep_carry(recovered, true); !kept) return fail(kept.error());
    if (situation_.failure) return *decide(situation_);
    while (true) {
      auto stop = run_session();
      if (!stop) return fail(stop.error());
      if (!*stop) continue;
      if (const auto left = uncommitted_work(options_->place)) options_->say(*left);
      return **stop;
    }
  }

 private:
  /// The repository as it is now. The carry is looked for again: a session may write the first one, or
  /// the next of a dated series.
  Result<workspace::Workspace> open() {
    auto workspace = workspace::open_workspace(options_->place);
    if (!workspace) return workspace;
    const auto found = locate_carry(*workspace, options_->note);
    if (!found && !carry_)
      return fail("{}{}", found.error().message, options_->note ? "" : " (a loop takes the path as --note)");
    if (found && *found) carry_ = *found;
    if (auto taken = lock_.take(loop_stems(*workspace, carry_, options_->note.has_value())); !taken) {
      return fail(taken.error());
    }
    return workspace;
  }

  Result<> open_first() {
    const auto workspace = open();
    if (!workspace) return fail(workspace.error());
    if (std::ranges::count(options_->command, "{brief}") > 0 && carry_ &&
        is_private(*workspace->repository, *carry_)) {
      options_->say(
          fmt::format("warning: {} is private, but other users can read {{brief}} in the list of processes; "
                      "have the agent "
                      "read the file \"$CARRY_BRIEF\" instead",
                      *carry_));
    }
    const auto usable = options_->until ? require_finishing_probe(*workspace, *options_->until) : Result<>{};
    return usable ? usable : fail("--until {}: {}", *options_->until, usable.error().message);
  }

  Gate look(const Baseline& since) {
    const auto workspace = open();
    if (!workspace) return {.reason = workspace.error().message};
    if (!carry_)
      return {.reason = "there is no carry; a session writes one, such as HANDOFF.md, and saves it"};
    return judge_gate(*workspace, *carry_, since);
  }

  void await_earlier_session() const {
    for (const auto& path : lock_.session_locks()) {
      if (!os::Lock::holder(path)) continue;
      options_->say("waiting for the session of a killed loop to end");
      while (os::Lock::holder(path) && !os::caught_signal()) os::pause_for(std::chrono::milliseconds(20));
    }
  }

  /// Commits a carry that differs from its last save. A failed commit goes into the situation.
  Result<> keep_carry(const std::optional<std::string>& recovered, bool is_checkpoint) {
    const auto workspace = open();
    if (!workspace) return fail(workspace.error());
    if (!carry_ || state_of(*workspace, *carry_) != NoteState::unsaved) return {};
    const auto saved =
        save_unchecked(options_->place, *carry_,
                       {.is_checkpoint = is_checkpoint, .patience = options_->git_wait}, recovered);
    if (!saved) {
      options_->say(fmt::format("cannot commit {}: {}", *carry_, saved.error().message));
      situation_.failure = fmt::format("{} is uncommitted, and on disk as written", *carry_);
      situation_.signal = os::caught_signal();
      return {};
    }
    options_->say(fmt::format("{} was uncommitted; the loop saved it in {}", *carry_, saved->commit.brief()));
    for (const auto& remark : saved->remarks) options_->say(remark);
    return {};
  }

  Result<std::unique_ptr<os::Session>> start(const workspace::Workspace& workspace,
                                             const brief::Briefing& gathered) {
    const std::string briefing = brief::briefing(gathered);
    const auto file = lock_.write_briefing(briefing);
    if (!file) return fail(file.error());
    const bool is_briefed = passes_briefing(options_->command);
    if (is_briefed) static_cast<void>(brief::log_start(workspace, gathered));
    os::SessionPlan plan{.arguments = options_->command,
                         .folder = options_->place.folder,
                         .environment = {{"CARRY_BRIEF", *file},
                                         {"CARRY_BRIEFED", is_briefed ? "1" : ""},
                                         {"CARRY_ROLE", workspace.role.value_or("")},
                                         {"CARRY_SESSION", std::to_string(situation_.sessions)},
                                         {brief::work_left_variable, join(work_left_, "\n")}},
                         .grace = options_->grace,
                         .locks = lock_.session_locks()};
    // Only a whole argument: inside a longer one, such as a shell's script, a note's text could be run.
    std::replace(plan.arguments.begin() + 1, plan.arguments.end(), std::string("{brief}"), briefing);
    if (options_->note && carry_)
      plan.environment["CARRY_NOTE"] = join_path(workspace.repository->root(), *carry_);
    options_->say(fmt::format("session {} starts {}", place_in_run(situation_), premise_of(gathered)));
    return os::Session::start(plan);
  }

  /// Ends the session when it is due and secures its carry. Returns how it ended, in words.
  Result<std::string> see_out(os::Session& session, git::Repository& repository, const Baseline& since) {
    const Ending ending = watch(session, *options_, repository, [&] { return look(since); });
    if (const auto ended = session.end(); !ended) situation_.failure = ended.error().message;
    const os::Exit exit = session.exit().value_or(os::Exit{});
    std::string how = ending_text(ending, exit);
    situation_.has_timed_out = ending == Ending::timed_out;
    situation_.has_failed = situation_.has_timed_out || (ending == Ending::exited && !exit.is_clean());
    const bool crashed = ending != Ending::exited || !exit.is_clean();
    if (auto kept = keep_carry(crashed ? std::optional(how) : std::nullopt, false); !kept)
      return fail(kept.error());
    return how;
  }

  /// A probe that fails or cannot be run is the session's business, and does not stop the loop.
  void observe() {
    const auto workspace = open();
    if (!workspace) return;
    for (const std::string& line : check::observe_all(*workspace)) options_->say(line);
  }

  void remember_premise(git::Repository& repository) {
    auto version = workspace::SavedVersions(repository, repository.head(), *carry_).at(0);
    if (version && (idle_since_.empty() || idle_since_.back().revision.blob != version->revision.blob))
      idle_since_.push_back(std::move(*version));
  }

  void judge_carry(const WorkDone& before) {
    const Gate& gate = situation_.gate;
    situation_.sessions_without_carry = gate.is_open ? 0 : situation_.sessions_without_carry + 1;
    if (!gate.is_open) return;
    const bool progressed = has_progressed(options_->place, *carry_, before);
    situation_.idle_sessions = progressed ? 0 : situation_.idle_sessions + 1;
    if (progressed) idle_since_.clear();
    work_left_.clear();
    if (gate.status == read::Status::done && !os::caught_signal())
      work_left_ = work_left(options_->place, *carry_, options_->until, idle_since_);
    situation_.has_work_left = !work_left_.empty();
    if (situation_.has_work_left)
      options_->say("the carry says status: done, but work is left:\n" + join(work_left_, "\n"));
  }

  std::optional<Stop> decide_now() {
    situation_.is_out_of_time = time_limit_.passed();
    situation_.stop_requested = lock_.is_stop_requested();
    situation_.signal = os::caught_signal();
    return decide(situation_);
  }

  /// Decides, and sits out the wait if the next session is a retry.
  std::optional<Stop> stop_or_go_on() {
    constexpr std::chrono::milliseconds poll_interval(100);
    const auto wait = wait_before_retry(situation_, options_->retry_wait);
    if (auto stop = decide_now(); stop || !wait) return stop;
    options_->say(fmt::format("retry {} of {} in {}", situation_.sessions_without_carry, options_->retries,
                              exact_duration(*wait)));
    for (const Deadline over(*wait); !over.passed();) {
      os::pause_for(std::clamp(over.remaining(), std::chrono::milliseconds(1), poll_interval));
      if (auto stop = decide_now()) return stop;
    }
    ++situation_.retried;
    return std::nullopt;
  }

  Result<std::optional<Stop>> run_session() {
    if (options_->observes) observe();
    const auto workspace = open();
    if (!workspace) return fail(workspace.error());
    git::Repository& repository = *workspace->repository;
    const Baseline since = baseline_now(repository);
    const WorkDone before = work_so_far(repository);
    const bool exists = carry_ && workspace->now->exists(*carry_);
    auto briefing = brief::gather_briefing(*workspace, {.carry = exists ? carry_ : std::nullopt});
    briefing.work_left = work_left_;
    if (exists) remember_premise(repository);
    if (const auto signal = os::caught_signal()) return stop_by_signal(*signal);

    lock_.begin_session(++situation_.sessions);
    const int64_t began = os::now();
    const auto session = start(*workspace, briefing);
    if (!session) return fail(session.error());
    const auto how = see_out(**session, repository, since);
    if (!how) return fail(how.error());

    situation_.gate = look(since);
    options_->say(fmt::format("session {} ended after {} ({}): {}", situation_.sessions,
                              report::duration(os::now() - began), *how, situation_.gate.reason));
    judge_carry(before);
    return stop_or_go_on();
  }

  const LoopOptions* options_;
  os::SignalTrap trap_;
  LoopLock lock_;
  Deadline time_limit_;
  std::optional<std::string> carry_;
  std::vector<std::string> work_left_;               // beside the latest carry's `status: done`
  std::vector<workspace::SavedVersion> idle_since_;  // the carries handed over since the last work
  Situation situation_;
};

}  // namespace

Result<Stop> run_loop(const LoopOptions& options) {
  return Loop(options).run();
}

Result<std::optional<int>> request_stop(const workspace::Place& place,
                                        const std::optional<std::string>& note) {
  const auto workspace = workspace::open_workspace(place);
  if (!workspace) return fail(workspace.error());
  const auto carry = locate_carry(*workspace, note);
  auto stopped = request_stop_of(loop_stems(*workspace, carry.value_or(std::nullopt), note.has_value()));
  if (stopped && !*stopped && !carry) return fail(carry.error());
  return stopped;
}

}  // namespace carry::restart
