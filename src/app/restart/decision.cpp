#include "carry/app/restart/decision.hpp"

#include "carry/base/text.hpp"
#include "carry/os/signals.hpp"

namespace carry::restart {

Stop stop_by_signal(int signal) {
  return {128 + signal, fmt::format("interrupted by {}", os::signal_name(signal))};
}

std::optional<Stop> decide(const Situation& situation) {
  const Gate& gate = situation.gate;
  if (situation.signal) return stop_by_signal(*situation.signal);
  // Trouble comes before the caps, so that a last session cannot hide it behind a status of 0.
  if (situation.failure) return Stop{1, *situation.failure};
  if (!gate.is_open) return Stop{1, fmt::format("session {} left no new carry", situation.sessions)};
  if (gate.status == read::Status::blocked) return Stop{1, "the carry says status: blocked"};
  if (gate.status == read::Status::done) return Stop{0, "the carry says status: done"};
  if (situation.stop_requested) return Stop{0, "asked to by `carry loop --stop`"};
  if (situation.sessions >= situation.max_sessions) {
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

}  // namespace carry::restart
