#include "carry/check/conclusions.hpp"

#include <algorithm>

#include "carry/check/repeats.hpp"

namespace carry::check {

void conclude_across(std::vector<NoteReport>& notes, const std::vector<Context*>& contexts) {
  std::vector<CheckedNote> checked;
  for (size_t i = 0; i < notes.size(); ++i) checked.push_back({contexts.at(i), &notes[i].claims});
  follow_repeats(checked);
  for (NoteReport& note : notes) {
    std::ranges::stable_sort(note.claims, {}, [](const Checked& c) { return c.claim.span.begin; });
  }
}

}  // namespace carry::check
