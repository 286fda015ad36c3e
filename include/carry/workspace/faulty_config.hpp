#pragma once

#include "carry/workspace/workspace.hpp"

namespace carry::workspace {

/// As `open_workspace`, but with only those keys of `.carry.yml` that can be read. It serves to find a
/// session's carry and rules while the file has a fault, and never to check or write anything.
Result<Workspace> open_despite_config(const Place& place, Deadline deadline = {});

}  // namespace carry::workspace
