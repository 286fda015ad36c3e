#include <algorithm>

#include "carry/check/paths.hpp"
#include "check/kinds/pending/pending.hpp"

namespace carry::check::pending_kind {
namespace {

using evidence::ids_in;
using read::Block;
using read::Sentence;
using read::Token;

// "Phase: 2 of 5", "Current sprint: 3", "We are in phase 3 of 7".
bool states_stage(const Sentence& sentence) {
  return std::ranges::any_of(ids_in(sentence), [&](const WorkId& id) {
    if (!id.is_staged || id.family == "v") return false;
    const bool is_labelled = id.token == 0 && sentence.starting_at("work_unit"_cue, 0) != nullptr &&
                             sentence.tokens.size() > 2 && sentence.tokens[1].text == ":";
    const read::CueMatch* const label =
        sentence.find("position_label"_cue, 0, std::min<size_t>(id.token + 1, 3));
    const bool is_current =
        label != nullptr && (label->last - label->first > 1 || (label->last < sentence.tokens.size() &&
                                                                sentence.tokens[label->last].text == ":"));
    const bool has_total = sentence.starting_at("of_total"_cue, id.token + 2) != nullptr &&
                           sentence.stance.work != read::Work::done;
    return is_labelled || is_current || has_total;
  });
}

// "Status: ..." or "Plan: 2 of 4" beside such a line.
bool details_stage(const read::Note& note, const Sentence& sentence) {
  constexpr size_t reach = 6;
  const read::CueMatch* const label = sentence.starting_at("position_label"_cue, 0);
  if (label == nullptr || label->last + 1 >= sentence.tokens.size() ||
      sentence.tokens[label->last].text != ":")
    return false;
  for (size_t block = sentence.block; block-- > 0 && sentence.block - block <= reach;) {
    if (note.blocks[block].heading != note.block_of(sentence).heading) break;
    if (const Sentence* above = note.first_sentence(block); above != nullptr && states_stage(*above))
      return true;
  }
  return false;
}

bool is_pending(const Sentence& sentence) {
  return sentence.stance.work == read::Work::pending && !sentence.stance.example;
}

// "No password reset." and "Totals still round down." name a lack without calling it work.
bool understates_work(const Sentence& sentence) {
  constexpr size_t longest_remark = 12;
  if (sentence.stance.work != read::Work::none || sentence.stance.past ||
      sentence.tokens.size() > longest_remark)
    return false;
  // That a file is not there is the `path` kind's to judge.
  const read::CueMatch* const lack = sentence.starting_at("bare_lack"_cue, 0);
  const bool lacks_work =
      lack != nullptr && lack->last < sentence.tokens.size() && !read::read_path(sentence.tokens[lack->last]);
  return (lacks_work || sentence.has("persisting"_cue)) && !sentence.has("all_is_well"_cue);
}

// "Users can't export", "Search will come later", "Add a feed": too faint a sign to list the line as work,
// but enough to flag it on plain evidence.
bool hints_at_work(const read::Note& note, const Sentence& sentence) {
  constexpr size_t longest_remark = 24;
  const read::Stance stance = sentence.stance;
  const Block::Type type = note.block_of(sentence).type;
  if (stance.past || stance.example || sentence.tokens.size() > longest_remark ||
      (type != Block::Type::paragraph && type != Block::Type::item) || sentence.has("turned_down"_cue) ||
      note.is_under(sentence, "neutral_section"_cue) || note.is_under(sentence, "done_section"_cue))
    return false;
  if (stance.work == read::Work::done) return sentence.has("all_but"_cue);
  return sentence.has("hint_of_work"_cue) || sentence.has("all_but"_cue) ||
         sentence.starting_at("task_verb"_cue, 0) != nullptr;
}

// "├── ⏳ src/push.py" or "src/push.py  (TODO)" in a drawn tree.
bool marks_file_as_pending(const Sentence& line) {
  const auto first =
      std::ranges::find_if(line.tokens, [](const Token& token) { return token.type != Token::Type::mark; });
  const auto path =
      first != line.tokens.end() && !line.stance.example ? read::read_path(*first) : std::nullopt;
  const auto at = static_cast<size_t>(first - line.tokens.begin());
  return path && path->sure && path->first_line == 0 &&
         (line.find("pending_sign"_cue, 0, at + 2) != nullptr ||
          line.find("unwritten"_cue, at + 2, at + 3) != nullptr);
}

// "Next steps:" and "None." name no work.
bool names_work(const Sentence& sentence, size_t least_words) {
  size_t words = 0;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const Token& token = sentence.tokens[i];
    if (sentence.starting_at("nothing_pending"_cue, i) != nullptr && words == 0 &&
        !sentence.covers("lacking"_cue, i))
      return false;
    if (token.type == Token::Type::mark || sentence.covers("pending_section"_cue, i) ||
        sentence.covers("section_word"_cue, i))
      continue;
    words += sentence.covers("filler"_cue, i) || all_digits(token.text) ? 0U
             : token.text.size() > 8 && !is_ascii(token.text[0])        ? 2U
                                                                        : 1U;
  }
  return words >= least_words;
}

}  // namespace

void recognise_tasks(const read::Note& note, size_t index, std::vector<PendingClaim>& claims) {
  const Sentence& sentence = note.sentences[index];
  const Block& block = note.block_of(sentence);
  if (block.type == Block::Type::code_line && marks_file_as_pending(sentence))
    claims.push_back({{sentence.span, index}});
  if (block.type == Block::Type::code_line || block.type == Block::Type::table_header) return;
  const bool is_first = index == block.first_sentence;
  const bool is_position = is_first && block.type != Block::Type::row && block.box == read::Box::none &&
                           !sentence.stance.past && (states_stage(sentence) || details_stage(note, sentence));
  const bool is_hinted = !is_pending(sentence) && !is_position && !understates_work(sentence);
  if (is_hinted && !hints_at_work(note, sentence)) return;
  // "So billing is blocked" follows from another claim, and stands or falls with it.
  if (sentence.starting_at("consequence"_cue, 0) != nullptr) return;
  // A listed item is one piece of work, however many sentences tell of it.
  const bool is_listed = block.type == Block::Type::item || block.box != read::Box::none ||
                         (is_first && sentence.tokens[0].strong);
  if (!claims.empty() && claims.back().span.contains(sentence.span.begin)) return;
  const bool is_title = block.type == Block::Type::heading || sentence.tokens.back().text == ":";
  const bool has_id = (!is_title || sentence.has("pending_section"_cue)) &&
                      std::ranges::any_of(ids_in(sentence), [](const WorkId& id) { return !id.is_local; });
  if (sentence.starting_at("nothing_pending"_cue, 0) != nullptr &&
      sentence.starting_at("lacking"_cue, 0) == nullptr)
    return;
  if (!is_position && !has_id && !names_work(sentence, is_title && block.type != Block::Type::item ? 3 : 1))
    return;
  PendingClaim claim{{sentence.span, index}, is_hinted, is_position};
  if (is_listed && !is_hinted) claim.span.end = note.sentences[block.end_sentence - 1].span.end;
  claims.push_back(claim);
}

}  // namespace carry::check::pending_kind
