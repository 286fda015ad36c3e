#include "brief/closing.hpp"

#include <algorithm>

#include "brief/briefing_lists.hpp"
#include "brief/corrections.hpp"
#include "carry/base/text.hpp"

namespace carry::brief {
namespace {

std::string best_evidence(const check::Question& question) {
  constexpr size_t longest_summary = 70;
  constexpr size_t longest_path = 60;
  if (question.evidence.empty()) return "nothing since bears on it";
  const check::QuestionEvidence& best = question.evidence.front();
  const std::string place =
      best.path.empty() ? "" : fmt::format(" in {}", shortened(best.path, longest_path));
  if (!best.commit) return "see the uncommitted change" + place;
  return fmt::format("see {} \"{}\"{}", best.commit.brief(), shortened(best.summary, longest_summary), place);
}

constexpr size_t longest_name = 120;

std::string role_option(const Briefing& gathered) {
  return gathered.role.empty() ? ""
                               : printable(" --role " + shell_word(shortened(gathered.role, longest_name)));
}

}  // namespace

std::string how_to_hand_over(const Briefing& gathered) {
  const auto path = gathered.carry ? gathered.carry : gathered.expected;
  const std::string role =
      gathered.role.empty() && !gathered.candidates.empty() ? " NOTE" : role_option(gathered);
  return section_title("Before you stop") +
         printable(fmt::format(
             "Write the next carry{}, for a reader with no other context: what is true now, next steps "
             "and open decisions, with exact paths, commits and figures.",
             path ? " in " + shortened(*path, longest_name) : "")) +
         "\n" +
         printable(fmt::format("`carry new --write{0}` drafts one and keeps the old text; `carry save{0}` "
                               "checks and commits it.",
                               role)) +
         "\nSet the draft's `status` to `done` if no work is left, `blocked` if all the rest waits on "
         "someone, "
         "else `active`.\n";
}

std::string recheck_first(const Briefing& gathered, const check::NoteReport* shown, size_t room) {
  constexpr size_t most_listed = 5;
  if (!gathered.report || !gathered.candidates.empty()) return {};
  auto open = check::open_questions(*gathered.report);
  std::erase_if(open, [&](const check::Question* question) {
    return shown == nullptr && question->path == gathered.carry;
  });
  if (open.empty()) return {};
  // The session is about to act on its carry, and flags in other notes have a list of their own.
  std::stable_partition(open.begin(), open.end(),
                        [&](const check::Question* question) { return question->path == gathered.carry; });
  const std::string ending = fmt::format(
      "`carry ask{0}` gives the evidence for {1}. Record what you find with `carry answer{0} ID holds`, or "
      "`carry answer{0} ID stale --cite COMMIT --why TEXT`.\n",
      role_option(gathered),
      open.size() == 1 ? "the one open question" : fmt::format("the {} open questions", open.size()));
  std::string text = section_title("Re-check first");
  size_t listed = 0;
  for (const check::Question* question : open) {
    if (listed == most_listed) break;
    // Without evidence there is nowhere to start, so only the first is named.
    if (question->evidence.empty() && question != open.front()) continue;
    const auto note = std::ranges::find(gathered.report->notes, question->path, &check::NoteReport::path);
    const std::string place = &*note == shown ? "line " : question->path + ":";
    const std::string line =
        printable(fmt::format("- {} ({}{}) \"{}\": {}", question->id, place, question->line,
                              words_in_brief(note->note, question->span), best_evidence(*question))) +
        "\n";
    if (text.size() + line.size() + ending.size() > room) break;
    text += line;
    ++listed;
  }
  return listed == 0 ? "" : text + ending;
}

}  // namespace carry::brief
