#pragma once

#include <vector>

#include "carry/evidence/inquiry.hpp"

namespace carry::evidence {

/// Adds to each item what the evidence for its parent, children, siblings and repeats says of it.
void weigh_related_items(std::vector<Inquiry>& items, const read::Note& note, CommitIndex& commits);

}  // namespace carry::evidence
