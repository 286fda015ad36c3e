#include "carry/read/open_steps.hpp"

#include <algorithm>

namespace carry::read {
namespace {

enum class StepList { none, next, put_off };

// For each block, what sort of list stands under it. The nearest title that says so decides.
std::vector<StepList> step_lists(const Note& note) {
  std::vector<StepList> lists;
  for (const Block& block : note.blocks) {
    const auto above = block.parent ? block.parent : block.heading;
    StepList list = above ? lists[*above] : StepList::none;
    const Sentence* const title = note.last_sentence(lists.size());
    const bool is_heading = block.type == Block::Type::heading;
    if (title != nullptr && (is_heading || is_one_of(title->tokens.back().text, ": ：") ||
                             std::ranges::all_of(title->tokens, &Token::strong))) {
      // The note's own title may name any subject: "# Handoff: the ideas board".
      const bool names_the_note = is_heading && lists.empty() && block.level == 1;
      if (title->has("steps_put_off"_cue) && !names_the_note) {
        list = StepList::put_off;
      } else if (title->has("steps_next"_cue) && list != StepList::put_off) {
        list = StepList::next;
      } else if (is_heading && list == StepList::next && title->has("steps_remarks"_cue)) {
        list = StepList::none;
      }
    }
    lists.push_back(list);
  }
  return lists;
}

bool is_open_step(const Block& block, const Sentence& first, StepList list) {
  if (list == StepList::put_off || block.struck || first.stance.example || first.stance.superseded ||
      first.has("step_put_off"_cue)) {
    return false;
  }
  if (block.box != Box::none) return block.box == Box::open;
  return block.type == Block::Type::item && block.level == 1 && list == StepList::next &&
         first.stance.work == Work::pending && first.starting_at("step_none"_cue, 0) == nullptr;
}

}  // namespace

std::vector<OpenStep> open_steps(const Note& note) {
  const std::vector<StepList> lists = step_lists(note);
  std::vector<OpenStep> steps;
  for (size_t i = 0; i < note.blocks.size(); ++i) {
    const Block& block = note.blocks[i];
    const Sentence* const first = note.first_sentence(i);
    if (first == nullptr || !is_open_step(block, *first, lists[i])) continue;
    steps.push_back({i, note.lines.line_of(block.span.begin), std::string(note.text_of(first->span))});
  }
  return steps;
}

}  // namespace carry::read
