#include "carry/app/restart/decision.hpp"

#include <fmt/format.h>

#include "carry/base/text.hpp"
#include "carry/os/signals.hpp"
#include "carry/os/watched_run.hpp"

namespace carry::restart {
namespace {

bool is_retry_due(const Situation& situation) {
  return !situation.gate.is_open && situation.has_failed &&
         situation.sessions_without_carry <= situation.max_retries;
}

std::optional<Stop> stop_at_a_limit(const Situation& situation) {
  if (situation.stop_requested) return Stop{0, "asked to by `carry loop --stop`"};
  if (situation.sessions - situation.retried >= situation.max_sessions && !is_retry_due(situation)) {
    const auto sessions = counted(static_cast<size_t>(situation.max_sessions), "session");
    return Stop{0, fmt::format("reached the limit of {} (--max-sessions)", sessions)};
  }
  if (situation.is_out_of_time) return Stop{0, "reached the time limit (--max-time)"};
  if (situation.idle_sessions >= most_idle_sessions) {
    return Stop{1,
                fmt::format("{} sessions in a row changed nothing but the carry", situation.idle_sessions)};
  }
  return std::nullopt;
}

std::string without_a_carry(const Situation& situation) {
  std::string why = fmt::format("session {} {}left no new carry", situation.sessions,
                                situation.has_timed_out ? "timed out (--session-timeout) and " : "");
  if (situation.sessions_without_carry > 1)
    why += fmt::format(", which makes {} in a row", situation.sessions_without_carry);
  return why;
}

}  // namespace

Stop stop_by_signal(int signal) {
  return {os::signal_status_base + signal, fmt::format("interrupted by {}", os::signal_name(signal))};
}

std::optional<Stop> decide(const Situation& situation) {
  const Gate& gate = situation.gate;
  if (situation.signal) return stop_by_signal(*situation.signal);
  // Trouble comes before the limits, so that a last session cannot hide it behind a status of 0.
  if (situation.failure) return Stop{1, *situation.failure};
  auto limit = stop_at_a_limit(situation);
  const auto in_trouble = [&](const std::string& trouble) {
    return limit ? std::optional(Stop{1, fmt::format("{}; {}", trouble, limit->why)}) : std::nullopt;
  };
  if (!gate.is_open) {
    const bool may_go_on = is_retry_due(situation) ||
                           (situation.has_timed_out && situation.sessions_without_carry < most_idle_sessions);
    return may_go_on ? in_trouble(without_a_carry(situation)) : Stop{1, without_a_carry(situation)};
  }
  if (gate.status == read::Status::blocked) return Stop{1, "the carry says status: blocked"};
  if (gate.status != read::Status::done) return limit;
  if (situation.has_work_left) return in_trouble("the carry says status: done, but work is left");
  return Stop{0, "the carry says status: done"};
}

std::optional<std::chrono::milliseconds> wait_before_retry(const Situation& situation,
                                                           std::chrono::milliseconds first) {
  constexpr std::chrono::hours longest_doubled(12);
  if (!is_retry_due(situation)) return std::nullopt;
  std::chrono::milliseconds wait = first;
  for (int earlier = 1; earlier < situation.sessions_without_carry && wait < longest_doubled; ++earlier)
    wait *= 2;
  return wait;
}

}  // namespace carry::restart
