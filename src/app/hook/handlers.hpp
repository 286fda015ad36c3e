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
};

/// `offer` takes the reply to give if no later one comes.
Reply start_session(const Occasion& occasion, const std::function<void(const Reply&)>& offer);
/// The reply of a start at which nothing could be read.
Reply failed_start(const Client& client, const std::string& why);

Reply remind_to_save(const Occasion& occasion);
/// Lets a session be reminded again.
void forget_reminder(const git::Repository& repository, const Input& input);

Reply report_outdated(const Occasion& occasion);

/// The carry that the call names, from the root.
Result<std::optional<std::string>> named_carry(const workspace::Workspace& workspace, const Call& call);

}  // namespace carry::hook
