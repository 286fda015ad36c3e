#include <algorithm>

#include "carry/base/text.hpp"
#include "check/kinds/done/done.hpp"
#include "check/path_roles.hpp"

namespace carry::check::done_kind {
namespace {

// "Added `a.py` with the bucket", but neither "added `a.py` to the list" nor "added `a.py` support".
bool is_added_itself(const read::Sentence& sentence, size_t token) {
  const size_t next = token + 1;
  const bool ends = next == sentence.tokens.size() || sentence.tokens[next].type == read::Token::Type::mark ||
                    sentence.covers("file_content"_cue, next);
  const bool goes_elsewhere =
      sentence.find("location"_cue, next) != nullptr &&
      (next == sentence.tokens.size() || is_one_of(sentence.tokens[next].folded, ", and"));
  return !sentence.has("short_lived"_cue) && !goes_elsewhere &&
         ((ends && is_object_of(sentence, token, "adding_file"_cue)) ||
          (is_subject_of(sentence, token, "adding_file"_cue) &&
           sentence.find("location"_cue, next) == nullptr));
}

// The file that a ticked task is about: "[x] T002 [P] Modify src/a.py to ...", "[x] Add retries in `a.py`".
std::optional<size_t> file_of_ticked_task(const read::Sentence& sentence) {
  const auto& tokens = sentence.tokens;
  const auto is_label = [](const read::Token& token) {
    return token.type == read::Token::Type::mark || token.text.size() == 1 ||
           std::ranges::any_of(token.text, is_digit);
  };
  const auto verb = static_cast<size_t>(std::ranges::find_if_not(tokens, is_label) - tokens.begin());
  if (sentence.starting_at("changing_file"_cue, verb) == nullptr || sentence.has("negation"_cue) ||
      sentence.has("supposing"_cue))
    return std::nullopt;
  for (size_t i = verb + 1; i < tokens.size() && tokens[i].clause == tokens[verb].clause; ++i) {
    const auto path = read::read_path(tokens[i]);
    if (!path || !path->sure) continue;
    const bool is_target = sentence.ending_before("location"_cue, i) != nullptr ||
                           is_object_of(sentence, i, "changing_file"_cue);
    // In "add `a.py` to the index", it is the index that changes.
    const bool is_moved = sentence.covers("creating"_cue, verb) && sentence.covers("location"_cue, i + 1);
    return is_target && !is_moved ? std::optional(i) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

void recognise(const read::Note& note, size_t index, std::vector<DoneClaim>& claims) {
  const read::Sentence& sentence = note.sentences[index];
  const read::Block& block = note.block_of(sentence);
  if (block.type == read::Block::Type::code_line) return;
  const size_t claims_before = claims.size();
  const auto task_file = block.box == read::Box::ticked && index == block.first_sentence
                             ? file_of_ticked_task(sentence)
                             : std::nullopt;
  for (size_t i = 0; i < sentence.tokens.size(); ++i) {
    const read::Token& token = sentence.tokens[i];
    const auto mention = read::read_path(token);
    if (!mention || mention->is_glob || token.in_link || token.negated || token.stance.example) continue;
    const bool is_made = is_delivered(note, sentence, i);
    if ((!is_made && i != task_file) || is_former_name(sentence, i)) continue;
    const Says says = !is_made ? Says::changed : is_added_itself(sentence, i) ? Says::added : Says::delivered;
    claims.push_back({{token.span, index, i}, says, mention->path, mention->sure});
  }
  const bool is_report =
      sentence.stance.work == read::Work::done &&
      (index == block.first_sentence || sentence.starting_at("done_verb"_cue, 0) != nullptr) &&
      block.type != read::Block::Type::heading && block.type != read::Block::Type::table_header &&
      !sentence.has("undoing"_cue) && !sentence.has("removing"_cue);
  if (is_report && claims.size() == claims_before) claims.push_back({{sentence.span, index}});
}

}  // namespace carry::check::done_kind
