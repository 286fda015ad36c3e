#include "check/kinds/pending/pending.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "carry/base/path.hpp"
#include "check/kinds/pending/task_names.hpp"
#include "check/path_roles.hpp"

namespace carry::check::pending_kind {
namespace {

using evidence::IdMatch;
using evidence::ids_in;
using read::Sentence;
using read::Token;

constexpr size_t most_sentences = 6;

bool is_about_state(const Sentence& sentence, size_t i) {
  constexpr std::array cues = {"remains"_cue,        "pending_status"_cue, "yet"_cue,          "lacking"_cue,
                               "position_label"_cue, "negation"_cue,       "hint_of_work"_cue, "all_but"_cue};
  return std::ranges::any_of(cues, [&](Cue cue) { return sentence.covers(cue, i); });
}

void add_token_terms(const Sentence& sentence, size_t i, Vocabulary& vocabulary, Terms& terms) {
  const Token& token = sentence.tokens[i];
  if (token.type == Token::Type::mark || token.type == Token::Type::link || is_about_state(sentence, i))
    return;
  const auto path = read::read_path(token);
  if (path && path->sure) {
    vocabulary.add_terms(file_stem(path->path), terms);
  } else if (token.text.size() == 1 && is_upper(token.text[0]) && i > 0) {
    const Terms pair = vocabulary.terms_of(sentence.tokens[i - 1].text + " " + token.text);
    if (pair.size() == 2) terms.push_back(pair[1]);
  } else {
    vocabulary.add_terms(token.text, terms);
  }
}

// Past a label such as "Next:" or the parts of the sentence that are not pending.
size_t start_of_work(const Sentence& sentence) {
  const auto& tokens = sentence.tokens;
  const auto pending =
      std::ranges::find(tokens, read::Work::pending, [](const Token& token) { return token.stance.work; });
  size_t start = pending != tokens.end() && tokens.front().stance.work == read::Work::done
                     ? static_cast<size_t>(pending - tokens.begin())
                     : 0;
  for (size_t i = start; i < std::min(tokens.size(), start + 6); ++i) {
    if (tokens[i].text != ":" || i + 1 == tokens.size()) continue;
    if (sentence.find("pending_section"_cue, start, i) != nullptr && i - start <= 3) start = i + 1;
    break;
  }
  return start;
}

bool ends_head(const Sentence& sentence, size_t i) {
  const Token& token = sentence.tokens[i];
  const Token& before = sentence.tokens[i - 1];
  return token.clause != before.clause || (before.strong && !token.strong) ||
         is_one_of(token.text, "( : （ ：") || sentence.starting_at("subordinate"_cue, i) != nullptr;
}

Action action_of(const Sentence& sentence, size_t start, size_t head_end) {
  if (sentence.tokens.back().text == "?" || sentence.find("about_decision"_cue, 0, start) != nullptr)
    return Action::decide;
  constexpr std::array<std::pair<Cue, Action>, 7> by_verb = {{{"act_commit"_cue, Action::commit},
                                                              {"act_publish"_cue, Action::publish},
                                                              {"act_decide"_cue, Action::decide},
                                                              {"act_observe"_cue, Action::observe},
                                                              {"act_plan"_cue, Action::plan},
                                                              {"act_document"_cue, Action::document},
                                                              {"act_fix"_cue, Action::fix}}};
  while (start + 1 < sentence.tokens.size() &&
         (sentence.tokens[start].type == Token::Type::mark || is_digit(sentence.tokens[start].text[0]) ||
          sentence.covers("lead_in"_cue, start))) {
    ++start;
  }
  for (const auto& [cue, action] : by_verb) {
    if (sentence.starting_at(cue, start) != nullptr &&
        (cue != "act_plan"_cue || sentence.starting_at("work_unit"_cue, start) == nullptr ||
         start + 1 == sentence.tokens.size() || is_letter(sentence.tokens[start + 1].text[0]))) {
      return action;
    }
  }
  const auto mentions = [&](Cue cue) { return sentence.find(cue, start, head_end) != nullptr; };
  if (mentions("about_planning"_cue)) return Action::plan;
  if (mentions("about_decision"_cue) || sentence.has("awaiting_person"_cue)) return Action::decide;
  if (mentions("about_documents"_cue)) return Action::document;
  return mentions("about_tests"_cue) ? Action::test : Action::build;
}

bool goes_on_in_words(const Sentence& sentence, size_t start) {
  bool is_named = false;
  bool is_joined = false;
  for (size_t i = start; i < sentence.tokens.size(); ++i) {
    const Token& token = sentence.tokens[i];
    if (read::read_path(token)) {
      is_named = true;
    } else if (is_one_of(token.text, ", ; + &") || sentence.covers("further_work"_cue, i)) {
      is_joined = is_joined || is_named;
    } else if (is_joined && token.type != Token::Type::mark && !is_about_state(sentence, i)) {
      return true;
    }
  }
  return false;
}

void read_manner(const Sentence& sentence, size_t start, size_t head_end, Task& task) {
  const auto opens_with = [&](Cue cue) {
    return sentence.find(cue, start, start + 3) != nullptr ||
           sentence.find(cue, head_end, head_end + 2) != nullptr;
  };
  const bool has_url =
      std::ranges::any_of(sentence.tokens, [](const Token& token) { return contains(token.text, "://"); });
  task.is_order = opens_with("task_verb"_cue);
  task.states_lack = sentence.has("remains"_cue) || sentence.has("lacking"_cue) || sentence.has("yet"_cue) ||
                     sentence.has("pending_sign"_cue) ||
                     sentence.starting_at("lack_of"_cue, start) != nullptr;
  task.is_done_elsewhere = has_url || sentence.has("elsewhere"_cue);
  task.is_move = sentence.has("moving"_cue);
  task.is_habit = opens_with("habitual"_cue);
  task.asks_for_new = sentence.starting_at("creating"_cue, start) != nullptr || sentence.has("unstarted"_cue);
  task.asks_for_more = goes_on_in_words(sentence, start);
}

std::optional<WorkId> leading_id(const Sentence& sentence, size_t start) {
  std::optional<WorkId> leading;
  for (WorkId& id : ids_in(sentence)) {
    size_t words_before = 0;
    for (size_t i = start; i < id.token; ++i) {
      const bool is_word = sentence.tokens[i].type != Token::Type::mark && !sentence.covers("filler"_cue, i);
      words_before +=
          is_word && !is_about_state(sentence, i) && !sentence.covers("pending_section"_cue, i) ? 1U : 0U;
    }
    const Token& token = sentence.tokens[id.token];
    if (token.stance.work == read::Work::done && sentence.stance.work == read::Work::pending) continue;
    if (sentence.ending_before("id_aside"_cue, id.token) != nullptr) continue;
    const bool leads = id.token >= start && words_before <= 2;
    const bool refines = leading && (compare_ids(*leading, id) == IdMatch::part ||
                                     (leading->is_local && !id.is_local) || leading->family == "v");
    if ((leads && !leading) || (refines && words_before <= 8)) {
      leading = std::move(id);
    }
  }
  return leading;
}

// By the line itself, or by a "Status: complete" just below it.
bool is_stage_finished(const read::Note& note, const Sentence& position) {
  const auto says_finished = [](const Sentence& line) {
    return line.stance.work != read::Work::pending &&
           (line.has("done_status"_cue) || line.has("done_sign"_cue));
  };
  for (size_t below = position.block + 1; below < std::min(note.blocks.size(), position.block + 3) &&
                                          position.stance.work != read::Work::pending;
       ++below) {
    const Sentence* const line = note.first_sentence(below);
    if (line != nullptr && line->starting_at("status_column"_cue, 0) != nullptr && says_finished(*line))
      return true;
  }
  return says_finished(position);
}

std::optional<WorkId> first_group_id(const Sentence* sentence) {
  if (sentence == nullptr) return std::nullopt;
  for (WorkId& id : ids_in(*sentence)) {
    const bool is_settled = sentence->tokens[id.token].stance.work == read::Work::done ||
                            sentence->ending_before("id_aside"_cue, id.token) != nullptr;
    if (!id.is_local && id.family != "v" && !is_settled) return std::move(id);
  }
  return std::nullopt;
}

std::optional<WorkId> group_id_of(const read::Note& note, const Task& task) {
  const read::Block* block = &note.blocks[task.block];
  for (size_t above = task.block; task.is_position && above-- > 0 &&
                                  note.blocks[above].heading == block->heading && task.block - above < 8;) {
    const Sentence* const line = note.first_sentence(above);
    const auto ids = line != nullptr ? ids_in(*line) : std::vector<WorkId>{};
    if (!ids.empty() && ids[0].is_staged && !ids[0].is_local && ids[0].token <= 1 && ids[0].family != "v")
      return ids[0];
  }
  for (size_t depth = 0; depth < 3 && (block->parent || block->heading); ++depth) {
    const auto above = block->parent ? block->parent : block->heading;
    const Sentence* const title = note.first_sentence(above);
    if (auto id = first_group_id(title)) return id;
    // "Next steps" under "Phase 2" are what follows that phase, not its parts.
    if (title != nullptr && !block->parent && title->has("pending_section"_cue)) break;
    block = &note.blocks[above.value_or(0)];
  }
  return std::nullopt;
}

}  // namespace

Task read_task(const read::Note& note, const PendingClaim& claim, Vocabulary& vocabulary) {
  constexpr size_t longest_head = 8;
  const size_t first = claim.sentence.value_or(0);
  const Sentence& lead = note.sentences[first];
  Task task{.block = lead.block, .is_position = claim.is_position};
  task.sentence = first;
  task.is_hinted = claim.is_hinted;
  task.is_understated = lead.stance.work != read::Work::pending && !task.is_position;
  const size_t start = start_of_work(lead);
  size_t head_end = lead.tokens.size();
  for (size_t s = first; s < std::min(note.sentences.size(), first + most_sentences) &&
                         note.sentences[s].span.begin < claim.span.end;
       ++s) {
    const Sentence& sentence = note.sentences[s];
    for (size_t i = s == first ? start : 0; i < sentence.tokens.size(); ++i) {
      const bool is_enough = sorted_set(task.head).size() >= 2 || task.head.size() >= longest_head;
      if (s == first && i < head_end && i > start && is_enough &&
          (ends_head(sentence, i) || task.head.size() >= longest_head))
        head_end = i;
      const bool in_head = s == first && i < head_end;
      add_token_terms(sentence, i, vocabulary, in_head ? task.head : task.detail);
      add_name(sentence, i, in_head, task);
    }
  }
  wish_for_listed_file(note, lead, task);
  task.snippet = snippet_below(note, task.block);
  task.id = leading_id(lead, task.is_position ? 0 : start);
  task.group_id = group_id_of(note, task);
  // "Plan: 2 of 4" under "Phase: 3" is plan 3-2.
  if (task.is_position && task.id && task.id->family == "plan" && task.group_id) {
    const int plan = task.id->numbers[0];
    task.id = task.group_id;
    task.id->numbers.push_back(plan);
  }
  task.action = action_of(lead, start, head_end);
  task.is_finished_position = task.is_position && is_stage_finished(note, lead);
  const bool not_begun = lead.has("not_begun"_cue);
  task.is_under_way =
      !not_begun && (task.is_position || lead.has("under_way"_cue) || note.is_under(lead, "under_way"_cue));
  task.is_unbegun = lead.has("unstarted"_cue);
  task.is_distant = lead.has("distant"_cue) || note.is_under(lead, "distant"_cue);
  task.is_hedged = lead.stance.hedged && task.action != Action::decide;
  if (task.is_position && task.id && !task.group_id) task.id->is_local = false;
  read_manner(lead, start, head_end, task);
  // "[Phase 2]: the vendor is undecided" says where the item belongs, not what it is.
  if (task.id && task.id->is_staged && !task.is_position && task.id->token == 1 && lead.tokens[0].text == "[")
    task.group_id = std::exchange(task.id, std::nullopt);
  const read::Block& block = note.block_of(lead);
  const auto source = trim(note.text_of(block.span));
  task.is_numbered = block.type == read::Block::Type::item && is_digit(source.front());
  return task;
}

}  // namespace carry::check::pending_kind
