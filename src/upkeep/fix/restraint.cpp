#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/upkeep/fix.hpp"
#include "carry/workspace/roles.hpp"
#include "upkeep/lasting.hpp"
#include "upkeep/layout.hpp"

namespace carry::upkeep {
namespace {

bool is_quoted(const read::Note& note, const read::Sentence& sentence) {
  return trim(line_text(note, note.lines.line_of(sentence.span.begin))).starts_with('>');
}

// "Decision: ...", "We agreed that ...", or a line under "Targets".
bool is_decided(const read::Note& note, const read::Sentence& sentence, size_t token) {
  return sentence.find("decided"_cue, 0, token) != nullptr ||
         opens_with_label(*note.first_sentence(sentence.block), "decision_label"_cue) ||
         opens_with_label(sentence, "decision_label"_cue) ||
         label_over(note, sentence.block, "decision_label"_cue) ||
         note.column_has(sentence, sentence.tokens[token], "decision_label"_cue);
}

// The 124 of "went from 120 to 124 rows".
bool ends_a_change(const read::Sentence& sentence, size_t token) {
  return token >= 2 && is_one_of(sentence.tokens[token - 1].folded, "to → ->") &&
         is_digit(sentence.tokens[token - 2].text.front());
}

// A task only points to a file where the file is the place of the work: "Add a retry to `a.py`". "Remove the
// imports of `a.py`" and "Copy `a.py` to `b.py`" may be about the name itself.
bool is_task_about_name(const read::Sentence& sentence, size_t token, std::string_view new_name) {
  if (sentence.tokens[token].stance.work != read::Work::pending) return false;
  const auto is_new_name = [&](const read::Token& each) {
    return file_name(each.text) == file_name(new_name);
  };
  const auto others = sentence.tokens.begin() + static_cast<std::ptrdiff_t>(token);
  return sentence.has("about_a_name"_cue) || std::any_of(sentence.tokens.begin(), others, is_new_name) ||
         std::any_of(others + 1, sentence.tokens.end(), is_new_name);
}

}  // namespace

std::string_view reason_to_keep(const check::NoteReport& note, const check::Checked& checked) {
  if (workspace::is_message(note.path)) return "a message stays as it was sent";
  if (!checked.claim.sentence || !checked.finding.correction) return {};
  const read::Sentence& sentence = note.note.sentences[*checked.claim.sentence];
  const size_t token = std::min(checked.claim.token, sentence.tokens.size() - 1);
  const check::Traits& traits = checked.traits();
  if (sentence.tokens[token].stance.past || traits.is_finished_work || ends_a_change(sentence, token))
    return "it tells of the past";
  if (traits.is_path || traits.is_line) {
    if (is_task_about_name(sentence, token, checked.finding.correction->replacement))
      return "the task may be about the old name";
    if (traits.is_line) return {};
  } else if (is_quoted(note.note, sentence)) {
    return "it is a quotation";
  } else if (is_decided(note.note, sentence, token)) {
    return "it is a decision or a target, and the code may be what has to change";
  }
  if (sentence.find_in_clause("vouched"_cue, sentence.tokens[token].clause) != nullptr)
    return "somebody vouched for it as it was";
  return {};
}

}  // namespace carry::upkeep
