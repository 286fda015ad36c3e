#include <algorithm>
#include <utility>

#include "carry/check/report.hpp"

namespace carry::check {

std::vector<const Question*> open_questions(const Report& report) {
  std::vector<const Question*> open;
  for (const NoteReport& note : report.notes) {
    for (const Question& question : note.questions) {
      if (question.standing != Question::Standing::settled) open.push_back(&question);
    }
  }
  std::ranges::stable_sort(open, {},
                           [](const Question* each) { return std::pair(each->standing, -each->score); });
  return open;
}

}  // namespace carry::check
