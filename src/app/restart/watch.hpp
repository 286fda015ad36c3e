#pragma once

#include <functional>

#include "carry/app/restart/loop.hpp"
#include "carry/os/session.hpp"

namespace carry::restart {

enum class Ending { exited, asked_for_restart, timed_out, interrupted };

/// Waits until a session is due to be ended, reading the repository but never locking it.
/// `look` judges the gate as it is at that moment.
Ending watch(os::Session& session, const LoopOptions& options, git::Repository& repository,
             const std::function<Gate()>& look);

}  // namespace carry::restart
