#pragma once

#include "carry/workspace/discovery.hpp"

namespace carry::workspace {

/// A tracker may have thousands of files. Of those among the standing notes, this leaves the ones that can
/// have gone stale lately: the last to change, and the open tasks that recent commits name. A remark counts
/// the rest.
void keep_live_task_files(const Workspace& workspace, git::Snapshot& files, Notes& notes);

}  // namespace carry::workspace
