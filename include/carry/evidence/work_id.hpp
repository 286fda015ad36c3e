#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/read/sentence.hpp"

namespace carry::evidence {

/// The name of a task or a stage: "T-104", "#449", "Phase 3", "02-01", "R3b".
struct WorkId {
  std::string family;        ///< "t", "#", "phase".
  std::vector<int> numbers;  ///< A letter counts as its place in the alphabet.
  std::string text;
  size_t token = 0;
  bool is_staged = false;  ///< Its family is worked through in order.
  bool is_label = false;   ///< It heads its sentence, as in "T7: ..." or "fix(T7): ...".
  bool is_local = false;   ///< Numbered anew in each list, as steps and priorities are.
};

enum class IdMatch { none, passed, part, same };

/// How an id in a commit stands to one in a note.
IdMatch compare_ids(const WorkId& wanted, const WorkId& seen);

std::vector<WorkId> ids_in(const read::Sentence& sentence);

}  // namespace carry::evidence
