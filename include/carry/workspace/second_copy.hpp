#pragma once

#include "carry/workspace/workspace.hpp"

namespace carry::workspace {

/// The same workspace, opened again. A repository serves one thread, so a second thread needs its own.
Result<Workspace> second_copy(const Workspace& workspace);

}  // namespace carry::workspace
