#pragma once

#include <string>
#include <vector>

#include "carry/upkeep/warning.hpp"

namespace carry::upkeep {

/// The `unbacked` and `promoted` warnings of a parsed note, by line.
std::vector<Warning> weak_beliefs(const workspace::Workspace& workspace, const std::string& path,
                                  const read::Note& note);

}  // namespace carry::upkeep
