#pragma once

#include <vector>

#include "carry/check/report.hpp"

namespace carry::upkeep {

enum class Standing {
  neutral,  ///< It says nothing of work, and goes or stays with the item around it.
  settled,
  suspect,  ///< It looks done, but that is not proven.
  open,
};

/// Where each block of a checked note stands.
std::vector<Standing> standings(const check::NoteReport& checked);

}  // namespace carry::upkeep
