#pragma once

#include <functional>
#include <string>

#include "carry/app/hook/events.hpp"
#include "carry/base/deadline.hpp"

// One function per event. They run under a watchdog, and may be ended at any point.
namespace carry::hook {

struct Occasion {
  Call call;
  const Client& client;
  Input input;
  Deadline deadline;  ///< Somewhat before the watchdog's, to leave time for a report.
  /// Takes the reply to give if no later one comes.
  std::function<void(const Reply&)> offer;
  std::string input_fault;  ///< Why the input, and so the folder that it names, could not be read.
};

Reply start_session(const Occasion& occasion);
/// The reply of a start at which nothing could be read.
Reply failed_start(const Client& client, const std::string& why);

/// In mid-turn: the reminder to save, or the briefing that a compaction took away.
Reply follow_tool_call(const Occasion& occasion);
Reply remind_at_stop(const Occasion& occasion);
/// Puts a compaction off until the carry is written, where that is safe.
Reply hold_compaction(const Occasion& occasion);

Reply report_outdated(const Occasion& occasion);

}  // namespace carry::hook
