#pragma once

#include <vector>

#include "carry/check/claim.hpp"
#include "carry/evidence/task.hpp"
#include "carry/read/note.hpp"

namespace carry::check::pending_kind {

using evidence::Action;
using evidence::Name;
using evidence::Task;
using evidence::WorkId;

struct PendingClaim : Claim {
  bool is_hinted = false;    ///< Its words only hint at work: "Users can't export".
  bool is_position = false;  ///< It says how far the work has come: "Phase: 2 of 5".
};

void recognise_tasks(const read::Note& note, size_t index, std::vector<PendingClaim>& claims);

Task read_task(const read::Note& note, const PendingClaim& claim, Vocabulary& vocabulary);

}  // namespace carry::check::pending_kind
