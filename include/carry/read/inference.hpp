#pragma once

#include <vector>

#include "carry/read/note.hpp"

namespace carry::read::derivations {

/// "PREMISE, so CONCLUSION" and its like.
struct Inference {
  Span premise;
  Span conclusion;
  size_t token = 0;  ///< The conclusion's first.
};

/// The conclusions that a sentence draws by "so", "therefore", "because" and their like.
std::vector<Inference> inferences_in(const Note& note, size_t index);

}  // namespace carry::read::derivations
