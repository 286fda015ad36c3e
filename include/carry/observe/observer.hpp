#pragma once

#include <functional>
#include <string>
#include <vector>

#include "carry/observe/runs.hpp"
#include "carry/os/session.hpp"
#include "carry/workspace/workspace.hpp"

// The only code that runs a user's command, and records what came of it.
namespace carry::observe {

/// The probe of that name, or an error that suggests one.
Result<const workspace::Probe*> probe_named(const workspace::Config& config, std::string_view name);

/// Fails with the cause unless the probe is trusted as it and its scripts are at this moment.
Result<> require_trust(const workspace::Workspace& workspace, const workspace::Probe& probe);

struct Observed {
  bool passed = false;  ///< Always, for a reading.
  std::string summary;  ///< "failed (140 passed, 2 failed)", "open orders: 312".
  std::string
      last_output;  ///< The end of what a failed run printed, without credentials. It is not recorded.
};

/// Runs a probe, if it is trusted, and records the result. Fails with the cause, which does not repeat the
/// probe's name, if nothing could be observed. A signal that an os::SignalTrap catches ends it.
Result<Observed> observe_probe(const workspace::Workspace& workspace, const workspace::Probe& probe,
                               const std::function<void()>& on_wait = {});

struct Passed {
  os::Exit exit;
  Result<Run> run;  ///< Or why none was recorded.
};

/// Runs a command that the user typed, in the workspace's folder and on this process's streams.
Result<Passed> observe_command(const workspace::Workspace& workspace,
                               const std::vector<std::string>& arguments);

}  // namespace carry::observe
