#include "read/stance.hpp"

#include <algorithm>

#include "read/phrases.hpp"
#include "read/tokens.hpp"
#include "read/work.hpp"

namespace carry::read {
namespace {

/// What a block hands to the blocks under it.
struct Inherited {
  Stance stance;
  bool is_marked = false;  // by a box or marker, which the words of the block cannot overrule
  bool is_ticked = false;
  bool is_reference = false;  // instructions and background, where an order is no task
};

bool clause_says(const Sentence& sentence, Range clause, Cue cue) {
  for (const CueMatch* match = sentence.find(cue, clause.begin, clause.end); match != nullptr;
       match = sentence.find(cue, match->first + 1, clause.end)) {
    if (!sentence.tokens[match->first].quoted) return true;
  }
  return false;
}

// "e.g." covers what follows it, up to the end of its bracket or clause.
void mark_examples(Sentence& sentence, Range clause) {
  const CueMatch* const example = sentence.find("example"_cue, clause.begin, clause.end);
  for (size_t i = example != nullptr ? example->last : clause.end; i < clause.end; ++i) {
    if (is_mark(sentence.tokens[i], ") ）")) break;
    sentence.tokens[i].stance.example = true;
  }
}

void mark_quoted_examples(Sentence& sentence) {
  auto& tokens = sentence.tokens;
  for (const CueMatch& match : sentence.cues) {
    if (match.cue != "quoting"_cue || tokens[match.first].quoted) continue;
    const bool has_colon = match.last < tokens.size() && is_mark(tokens[match.last], ":");
    for (size_t i = match.last + (has_colon ? 2 : 1); i < tokens.size() && tokens[i].quoted; ++i)
      tokens[i].stance.example = true;
  }
}

Work work_of_clause(const Sentence& sentence, Range clause, const Inherited& context) {
  if (context.is_ticked || (context.is_marked && context.stance.work == Work::pending))
    return context.stance.work;
  const Work own = work_in_words(sentence, clause);
  if (own == Work::none || (own == Work::done && context.stance.work == Work::pending))
    return context.stance.work;
  // What a finished item says of a lack is mostly the fault that it mended.
  const bool outlasts = says_work_remains(sentence, clause);
  return own == Work::pending && context.stance.work == Work::done && !outlasts ? Work::done : own;
}

// "If" and "maybe" cover their clause, "may" only its phrase, and "previously" its phrase and those after it.
void scope_by_phrase(Sentence& sentence, Range clause, const Stance& inherited) {
  bool is_clause_hedged = inherited.hedged;
  for (const CueMatch* match = sentence.find("hedge"_cue, clause.begin, clause.end); match != nullptr;
       match = sentence.find("hedge"_cue, match->first + 1, clause.end)) {
    is_clause_hedged = is_clause_hedged ||
                       (!sentence.tokens[match->first].quoted && !sentence.covers("modal"_cue, match->first));
  }
  bool is_past = inherited.past;
  for (Range phrase{clause.begin, clause.begin}; phrase.end < clause.end;) {
    phrase = phrase_around(sentence, phrase.end);
    is_past = is_past || clause_says(sentence, phrase, "past"_cue);
    const bool is_hedged = is_clause_hedged || clause_says(sentence, phrase, "hedge"_cue);
    for (size_t i = phrase.begin; i < phrase.end; ++i) {
      sentence.tokens[i].stance.past = is_past;
      sentence.tokens[i].stance.hedged = is_hedged;
    }
  }
}

void decide_sentence(Sentence& sentence, const Inherited& context) {
  sentence.stance = context.stance;
  const auto clauses = clauses_of(sentence);
  for (const Range& clause : clauses) {
    Stance stance = context.stance;
    stance.work = work_of_clause(sentence, clause, context);
    stance.past = stance.past || clause_says(sentence, clause, "past"_cue);
    stance.hedged = stance.hedged || clause_says(sentence, clause, "hedge"_cue);
    if (stance.past && stance.work == Work::pending && context.stance.work != Work::pending)
      stance.work = Work::none;
    for (size_t i = clause.begin; i < clause.end; ++i) sentence.tokens[i].stance = stance;
    if (stance.past || stance.hedged) scope_by_phrase(sentence, clause, context.stance);
    mark_examples(sentence, clause);
    if (&clause == clauses.data()) {
      sentence.stance = stance;
    } else if (stance.work == Work::pending || sentence.stance.work == Work::none) {
      sentence.stance.work = stance.work;
    }
  }
  mark_quoted_examples(sentence);
  sentence.stance.example = sentence.stance.example || sentence.starting_at("example"_cue, 0) != nullptr;
}

// "Commit history" tells of the past, while "Order history page" names a feature.
bool is_about(const Sentence& sentence, Range title, Cue cue) {
  const CueMatch* const match = sentence.find(cue, title.begin, title.end);
  if (match == nullptr) return false;
  size_t before = 0;
  size_t after = 0;
  for (size_t i = title.begin; i < title.end; ++i) {
    const Token& token = sentence.tokens[i];
    if (i >= match->last && is_mark(token, "( — – - :")) break;
    if (i < match->first && is_mark(token, "( — – - :")) before = 0;
    if (token.type == Token::Type::mark || is_digit(token.text.front()) || sentence.covers("filler"_cue, i))
      continue;
    before += i < match->first ? 1U : 0U;
    after += i >= match->last ? 1U : 0U;
  }
  return before == 0 || (after == 0 && before <= 2);
}

// A title or label says what sort of thing stands under it.
void apply_title(const Sentence& sentence, Range title, Inherited& context) {
  const auto says = [&](Cue cue) { return sentence.find(cue, title.begin, title.end) != nullptr; };
  if (const auto work = work_of_title(sentence, title)) {
    context.stance.work = *work;
    context.is_reference = *work == Work::none;
    context.is_marked = false;
  }
  context.stance.example = context.stance.example || is_about(sentence, title, "example_section"_cue);
  context.stance.superseded = context.stance.superseded || says("history_section"_cue);
  context.stance.hedged = context.stance.hedged || says("guess_section"_cue);
  context.stance.past = context.stance.past || is_about(sentence, title, "past_section"_cue) ||
                        (title.end == title.begin + 1 && says("past_label"_cue));
}

bool is_pasted_state(const Block& block) {
  return block.fence.empty() || is_one_of(block.fence,
                                          "sh bash zsh fish shell console terminal text txt plain plaintext "
                                          "log powershell ps1 pwsh cmd bat git tree");
}

class StanceReader {
 public:
  StanceReader(Note& note, bool is_to_do_list) : note_(note), is_to_do_list_(is_to_do_list) {}

  void run() {
    auto entry = note_.journal.begin();
    size_t superseded_end = 0;
    for (size_t i = 0; i < note_.blocks.size(); ++i) {
      for (; entry != note_.journal.end() && entry->block <= i; ++entry) {
        if (entry->superseded) superseded_end = std::max(superseded_end, entry->span.end);
      }
      Inherited context = inherited_by(note_.blocks[i]);
      context.stance.superseded = context.stance.superseded || note_.blocks[i].span.begin < superseded_end;
      handed_down_.push_back(decide_block(i, context));
    }
  }

 private:
  Inherited inherited_by(const Block& block) const {
    Inherited context;
    if (const auto above = block.header ? block.header : block.parent ? block.parent : block.heading)
      context = handed_down_[*above];
    context.is_marked = context.is_ticked = false;
    const bool is_unplaced =
        block.type == Block::Type::item && context.stance.work == Work::none && !context.is_reference;
    if (is_unplaced && block.first_sentence < block.end_sentence &&
        ((is_to_do_list_ && !block.parent) || gives_an_order(note_.sentences[block.first_sentence]))) {
      context.stance.work = Work::pending;
    }
    return context;
  }

  Inherited decide_block(size_t index, Inherited context) {
    const Block& block = note_.blocks[index];
    if (block.first_sentence == block.end_sentence) {
      if (block.struck) context.stance.superseded = true;
      context.stance.example =
          context.stance.example || (block.ignored && block.type != Block::Type::heading);
      return context;
    }
    Sentence& first = note_.sentences[block.first_sentence];
    if (block.type == Block::Type::code_line) {
      first.stance = context.stance;
      first.stance.example = first.stance.example || !is_pasted_state(block);
      for (Token& token : first.tokens) token.stance = first.stance;
      return context;
    }
    const bool is_title = block.type == Block::Type::heading || block.type == Block::Type::table_header;
    if (is_title && !is_note_title(index)) apply_title(first, {0, first.tokens.size()}, context);
    if (block.type == Block::Type::table_header && first.has("fault_column"_cue) &&
        !first.has("remedy_column"_cue) && !context.is_reference)
      context.stance.work = Work::pending;
    if (!is_title) apply_title(first, label_of(first), context);
    if (const Work marked = marked_work(note_, block); marked != Work::none)
      context = {with_work(context.stance, marked), true};
    for (size_t i = block.first_sentence; i < block.end_sentence; ++i) {
      Sentence& sentence = note_.sentences[i];
      context.is_ticked = block.box == Box::ticked && i == block.first_sentence;
      if (i > block.first_sentence && !(context.is_marked && context.stance.work == Work::pending)) {
        apply_title(sentence, label_of(sentence), context);
      }
      Inherited own = context;
      if (!is_title && own.stance.work == Work::none && !own.is_reference &&
          gives_an_order_in_prose(sentence))
        own.stance.work = Work::pending;
      decide_sentence(sentence, own);
    }
    // "What has not been tested yet" heads a list as "Remaining" does.
    if (block.type == Block::Type::heading && !is_note_title(index) && first.stance.work == Work::pending)
      context.stance.work = Work::pending;
    const Sentence& last = note_.sentences[block.end_sentence - 1];
    if (!is_title && is_mark(last.tokens.back(), ": ：") && !context.is_marked) {
      context.stance.work = last.tokens.back().stance.work;
      if (context.stance.work == Work::none) apply_title(last, clauses_of(last).back(), context);
    }
    return context;
  }

  // "# Next session" over several sections names the note, not the sort of its lines.
  bool is_note_title(size_t index) const {
    const Block& block = note_.blocks[index];
    if (block.type != Block::Type::heading || block.heading ||
        block.span.begin > note_.front_matter.span.end + 200)
      return false;
    const auto is_section = [&](const Block& other) {
      return other.type == Block::Type::heading && other.heading == index;
    };
    return std::ranges::count_if(note_.blocks, is_section) >= 2 && block.level == 1;
  }

  static Stance with_work(Stance stance, Work work) {
    stance.work = work;
    return stance;
  }

  Note& note_;
  bool is_to_do_list_;
  std::vector<Inherited> handed_down_;
};

}  // namespace

void decide_stance(Note& note, bool is_to_do_list) {
  // Where a list has boxes, they alone are its tasks.
  const bool has_boxes =
      std::ranges::any_of(note.blocks, [](const Block& block) { return block.box != Box::none; });
  StanceReader(note, is_to_do_list && !has_boxes).run();
}

void decide_stance(Sentence& sentence) {
  if (!sentence.tokens.empty()) decide_sentence(sentence, {});
}

}  // namespace carry::read
