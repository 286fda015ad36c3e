#pragma once

#include <vector>

#include "carry/evidence/clues.hpp"
#include "carry/evidence/retrieval.hpp"

// The features of a statement that no rule took for a task.
namespace carry::evidence {

void weigh_wording(const Statement& statement, const read::Note& note, Clues& clues);

void weigh_candidates(const std::vector<Candidate>& candidates, Clues& clues);

/// What the fate of the other statements says of each. `doubts[i]` is how surely statement i is untrue by
/// its own evidence, from 0 to 1.
void weigh_neighbours(const std::vector<Statement>& statements, const std::vector<Query>& queries,
                      const std::vector<double>& doubts, const read::Note& note, std::vector<Clues>& clues);

}  // namespace carry::evidence
