#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/workspace/versions.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::restart {

/// Fails unless the name is that of a trusted probe which can pass or fail.
Result<> require_finishing_probe(const workspace::Workspace& workspace, const std::string& name);

/// What speaks against a carry's `status: done`, as a few printable lines: its open steps, its untrue claims,
/// and the probe `until`, which is run. Empty if nothing does.
/// `idle_since` has the carries that sessions have started from since work was last done. A step of theirs
/// that is gone without a word is still left.
std::vector<std::string> work_left(const workspace::Place& place, const std::string& carry,
                                   const std::optional<std::string>& until,
                                   const std::vector<workspace::SavedVersion>& idle_since);

}  // namespace carry::restart
