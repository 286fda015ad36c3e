#pragma once

#include <string>

#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// A short carry that is true of the repository as it stands, with room for what only its author knows.
std::string draft_carry(const workspace::Workspace& workspace);

}  // namespace carry::upkeep
