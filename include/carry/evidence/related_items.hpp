#pragma once

#include <vector>

#include "carry/evidence/clues.hpp"
#include "carry/evidence/commit_index.hpp"
#include "carry/evidence/sources.hpp"
#include "carry/evidence/task.hpp"

namespace carry::evidence {

/// An item with the evidence found for it.
struct WeighedTask {
  Span span;
  Task task;
  Then then;
  Clues clues;
  CommitMatch match;
};

/// Adds to each item what the evidence for its parent, children, siblings and repeats says of it.
void weigh_related_items(std::vector<WeighedTask>& items, const read::Note& note, CommitIndex& commits);

}  // namespace carry::evidence
