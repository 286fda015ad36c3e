#pragma once

#include <functional>
#include <string>
#include <vector>

#include "carry/workspace/workspace.hpp"

// Looks at what git cannot see, for later checks to read. No check calls this.
namespace carry::check {

/// What came of looking at one probe, or at the forge.
struct Look {
  enum class Outcome { passed, failed, not_observed };
  Outcome outcome = Outcome::not_observed;
  std::vector<std::string> lines;  ///< For the user; each starts with the name.
  std::string last_output;         ///< The end of what a failed run printed.
};

/// Every probe's name, then the forge's.
std::vector<std::string> observable_names(const workspace::Config& config);

Look look_at(const workspace::Workspace& workspace, const std::string& name,
             const std::function<void()>& on_wait = {});

/// The lines from looking at them all, or until an os::SignalTrap catches a signal.
std::vector<std::string> observe_all(const workspace::Workspace& workspace);

}  // namespace carry::check
