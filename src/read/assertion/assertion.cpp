// The burden lies on the proof. A figure must stand in a plain form, among familiar words. A name or a state
// of git may have any words around it, as long as they only say what it is for, and in the present tense.
#include "carry/read/assertion.hpp"

#include <algorithm>
#include <array>

#include "carry/read/code_words.hpp"
#include "carry/read/figure.hpp"
#include "carry/read/path.hpp"
#include "read/assertion/wording.hpp"
#include "read/phrases.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

using MaybeDoubt = std::optional<Doubt>;

MaybeDoubt doubt_if(bool condition, Doubt doubt) {
  return condition ? MaybeDoubt(doubt) : std::nullopt;
}

size_t first_token_of(const Sentence& sentence, Span span) {
  const auto found =
      std::ranges::find_if(sentence.tokens, [&](const Token& token) { return token.span.end > span.begin; });
  return found == sentence.tokens.end() ? 0 : static_cast<size_t>(found - sentence.tokens.begin());
}

Range cell_of(const Sentence& row, size_t cell) {
  const auto start_of = [&](size_t column) {
    return static_cast<size_t>(std::ranges::lower_bound(row.tokens, column, {}, &Token::cell) -
                               row.tokens.begin());
  };
  return {start_of(cell), start_of(cell + 1)};
}

class AssertionTest {
 public:
  AssertionTest(const Note& note, const Assertion& assertion)
      : note_(note),
        assertion_(assertion),
        matter_(assertion.matter),
        sentence_(note.sentences[assertion.sentence]),
        block_(note.block_of(sentence_)),
        words_(sentence_, assertion),
        at_(first_token_of(sentence_, assertion.span)),
        phrase_(phrase_around(sentence_, at_)) {
    // What stands before a colon is a label, and the statement proper starts after it.
    for (size_t i = phrase_.begin; i < at_; ++i) {
      if (is_mark(sentence_.tokens[i], ": ：")) phrase_.begin = i + 1;
    }
  }

  MaybeDoubt run() const {
    using Test = AssertionTest;
    for (const auto test : {&Test::voice, &Test::frames, &Test::tense, &Test::form, &Test::titles,
                            &Test::column, &Test::neighbours}) {
      if (const MaybeDoubt doubt = (this->*test)()) return doubt;
    }
    return std::nullopt;
  }

 private:
  bool is_fenced() const { return block_.type == Block::Type::code_line; }
  bool must_be_bare() const { return is_figure(matter_) && assertion_.never_fitted; }
  bool minds_tense() const {
    return !assertion_.is_refuted_event && matter_ != Matter::task && matter_ != Matter::conclusion;
  }
  bool is_present_tense() const {
    return words_.has("present_verb"_cue, phrase_) || words_.has("pointing"_cue, lead());
  }
  Range before() const { return {0, phrase_.begin}; }
  Range lead() const { return {phrase_.begin, at_}; }
  Range tail() const { return {at_ + 1, phrase_.end}; }
  Range after() const { return {phrase_.end, sentence_.tokens.size()}; }

  /// Are the words the author's own, and a statement at all?
  MaybeDoubt voice() const {
    const Token& token = sentence_.tokens[at_];
    const bool is_title_of_link = token.in_link && is_figure(matter_);
    const bool is_block_quote = trim(note_.text_of(block_.span)).starts_with('>');
    if (is_title_of_link || (token.quoted && !is_fenced())) return Doubt::quoted;
    if (is_block_quote || (is_fenced() && is_figure(matter_))) return Doubt::pasted;
    if (is_fenced() || matter_ == Matter::task) return std::nullopt;
    if (token.stance.example || token.stance.superseded) return Doubt::quoted;
    if (token.stance.past && !assertion_.is_refuted_event) return Doubt::past;
    if (is_figure(matter_) && token.stance.work == Work::pending && assertion_.never_fitted)
      return Doubt::proposed;
    return doubt_if(token.stance.hedged && matter_ != Matter::conclusion && matter_ != Matter::git_state,
                    Doubt::conditional);
  }

  /// Does anything in the sentence hand it to another speaker, time or place?
  MaybeDoubt frames() const {
    if (is_fenced()) return std::nullopt;
    if (const MaybeDoubt doubt = words_.frame_in({0, at_})) return doubt;
    if (const MaybeDoubt doubt = words_.frame_after(tail())) return doubt;
    // Other cells, and a remark as short as "— per Bob", qualify the statement. Longer ones say something
    // new.
    constexpr size_t longest_qualifier = 6;
    const bool is_row = block_.type == Block::Type::row;
    const bool qualifies =
        is_row || (after().end - after().begin <= longest_qualifier && !words_.has("modal"_cue, after()));
    if (qualifies || must_be_bare()) return is_row ? words_.frame_in(after()) : words_.frame_after(after());
    return doubt_if(words_.has("retracting"_cue, after()), Doubt::reported);
  }

  MaybeDoubt tense() const {
    if (is_fenced() || !minds_tense()) return std::nullopt;
    // What a count's rows did is part of what is counted: "3 of 17 pages failed".
    const bool only_states_tell = matter_ == Matter::count || matter_ == Matter::git_state;
    const bool tail_is_past = only_states_tell
                                  ? words_.has("past_state"_cue, tail()) && words_.has_past_verb(tail())
                                  : words_.has_past_verb(tail());
    const bool label_is_noun = matter_ == Matter::count && phrase_.begin == at_;
    const bool inherits_past = !is_present_tense() && !label_is_noun && words_.has_past_verb(before());
    const bool is_ticked = block_.box == Box::ticked && matter_ != Matter::git_state && !is_present_tense();
    return doubt_if(words_.has_past_verb(lead()) || tail_is_past || inherits_past || is_ticked, Doubt::past);
  }

  MaybeDoubt form() const {
    if (is_fenced() || matter_ == Matter::task) return std::nullopt;
    if (is_figure(matter_) && sentence_.starting_at("supposing"_cue, phrase_.begin) != nullptr)
      return Doubt::proposed;
    if (starts_with_circumstance(0) || starts_with_circumstance(phrase_.begin)) return Doubt::conditional;
    if (sentence_.ending_before("likening"_cue, at_) != nullptr) return Doubt::conditional;
    if (matter_ == Matter::count && counts_a_part()) return Doubt::conditional;
    if (is_figure(matter_)) return form_of_figure();
    if (matter_ == Matter::git_state && words_.has("timeless"_cue, phrase_)) return Doubt::conditional;
    return doubt_if(is_embedded(), Doubt::reported);
  }

  /// "On the Pi, ...", "With `N = 200` the import fails", "When the demo ran, ...".
  bool starts_with_circumstance(size_t start) const {
    while (start < at_ && sentence_.tokens[start].type == Token::Type::mark) ++start;
    if (start == at_ || sentence_.covers("git_open"_cue, start)) return false;
    const bool is_supposed = sentence_.starting_at("supposing"_cue, start) != nullptr;
    return (is_supposed && matter_ != Matter::git_state) || words_.narrows_at(start);
  }

  /// "The wiki thinks `a` is ...": the claim starts a clause of its own, under a verb that is not known here.
  bool is_embedded() const {
    size_t start = at_;
    while (start > phrase_.begin && (sentence_.covers("plain_noun"_cue, start - 1) ||
                                     sentence_.covers("figure_article"_cue, start - 1)))
      --start;
    if (start < phrase_.begin + 2) return false;
    const bool has_that = sentence_.covers("clause_opener"_cue, start - 1);
    const size_t verb = start - (has_that ? 2 : 1);
    if (words_.is_familiar(verb) || sentence_.find("present_verb"_cue, at_, at_ + 3) == nullptr) return false;
    return has_that || (sentence_.tokens[verb].folded.ends_with('s') &&
                        !sentence_.covers("figure_article"_cue, verb - 1));
  }

  /// "2 of the scripts", "2 files in `a/` leak", "2 rows that lack a price": the check must have named what
  /// sets these apart, or it has counted something wider.
  bool counts_a_part() const {
    const auto& tokens = sentence_.tokens;
    const CueMatch* const of = sentence_.starting_at("figure_of"_cue, at_ + 1);
    const auto is_figure_at = [&](size_t i) {
      return number_word(sentence_, i) || is_digit(tokens[i].text.front());
    };
    size_t start = at_ + 1;
    if (of == nullptr || of->last + 1 >= phrase_.end || is_figure_at(of->last) ||
        is_figure_at(of->last + 1)) {
      while (start < phrase_.end && !read_path(tokens[start]) &&
             !sentence_.covers("clause_opener"_cue, start))
        ++start;
    }
    Range predicate{start, start};
    while (predicate.end < phrase_.end && tokens[predicate.end].type != Token::Type::mark &&
           !sentence_.covers("statement_joiner"_cue, predicate.end))
      ++predicate.end;
    size_t last = predicate.end;
    while (last > predicate.begin && tokens[last - 1].type != Token::Type::word) --last;
    return last > predicate.begin && !words_.is_familiar(last - 1);
  }

  /// [label:] [subject] [plain verb] figure [anything that does not narrow it].
  MaybeDoubt form_of_figure() const {
    if (words_.has("modal"_cue, phrase_)) return Doubt::proposed;
    const CueMatch* const joiner = sentence_.find("statement_joiner"_cue, at_, phrase_.end);
    const bool starts_predicate =
        joiner != nullptr && sentence_.starting_at("present_verb"_cue, joiner->last) != nullptr;
    if (words_.narrows({phrase_.begin, starts_predicate ? joiner->first : phrase_.end}))
      return Doubt::conditional;
    if (matter_ == Matter::value && words_.has("supposing"_cue, tail())) return Doubt::conditional;
    // A count's label, or the first cell of its row, is its noun: "Stories done: 3".
    const bool label_is_noun = matter_ == Matter::count && phrase_.begin == at_;
    const bool is_labelled =
        phrase_.begin > 0 &&
        (is_mark(sentence_.tokens[phrase_.begin - 1], ": ： — – -") || block_.type == Block::Type::row);
    if ((is_labelled || must_be_bare()) && !label_is_noun && !words_.is_all_familiar(before()))
      return Doubt::unfamiliar;
    if (!words_.is_all_familiar({end_of_subject(), at_})) return Doubt::unfamiliar;
    if (!must_be_bare()) return std::nullopt;
    return doubt_if(
        !words_.is_all_familiar(after()) ||
            (matter_ == Matter::value && !assertion_.is_refuted_event && !words_.is_all_familiar(tail())),
        Doubt::unfamiliar);
  }

  /// Where the figure once fitted the repository, or is what it "is built on", "the importer" is taken
  /// to be a part of it.
  size_t end_of_subject() const {
    constexpr size_t longest_subject = 2;
    size_t start = phrase_.begin;
    while (start < at_ && sentence_.covers("statement_joiner"_cue, start)) ++start;
    if (!sentence_.covers("definite_article"_cue, start)) return start;
    if (must_be_bare() && !words_.has("made_of"_cue, lead())) return start;
    for (size_t end = start + 2; end <= std::min(at_, start + 1 + longest_subject); ++end) {
      if (sentence_.starting_at("present_verb"_cue, end) != nullptr) return end;
    }
    return start;
  }

  /// The headings and introducing lines above.
  MaybeDoubt titles() const {
    constexpr size_t deepest = 32;
    const Block* block = block_.header ? &note_.blocks[*block_.header] : &block_;
    for (size_t depth = 0; depth < deepest; ++depth) {
      const std::optional<size_t> above = block->parent ? block->parent : block->heading;
      if (!above) break;
      block = &note_.blocks[*above];
      const Sentence* const title = note_.last_sentence(above);
      const bool names_note = block->type == Block::Type::heading && block->level == 1 &&
                              block->first_sentence == first_heading();
      if (const MaybeDoubt doubt = title == nullptr ? std::nullopt
                                   : names_note     ? note_title(*title)
                                                    : section_title(*title))
        return doubt;
    }
    return std::nullopt;
  }

  size_t first_heading() const {
    return std::ranges::find(note_.blocks, Block::Type::heading, &Block::type)->first_sentence;
  }

  /// Any note may have its date and its topic in its title.
  MaybeDoubt note_title(const Sentence& title) const {
    const Wording words(title, assertion_);
    if (matter_ == Matter::task) return std::nullopt;
    if (words.has("proposing"_cue, words.all())) return Doubt::proposed;
    if (words.has("record_title"_cue, words.all()) && !assertion_.is_refuted_event) return Doubt::past;
    return doubt_if(is_figure(matter_) && words.has("other_place"_cue, words.all()), Doubt::elsewhere);
  }

  MaybeDoubt section_title(const Sentence& title) const {
    const Wording words(title, assertion_);
    if (const MaybeDoubt doubt = words.frame_in(words.all())) return doubt;
    if (!minds_tense()) return std::nullopt;
    if (words.has("record_title"_cue, words.all()) || words.has("past_state"_cue, words.all()))
      return Doubt::past;
    if (matter_ == Matter::git_state) return std::nullopt;
    if (matter_ == Matter::value && words.has("modal"_cue, words.all())) return Doubt::proposed;
    if (!is_present_tense() && (words.has_past_verb(words.all()) || words.has("done_title"_cue, words.all())))
      return Doubt::past;
    if (is_figure(matter_) ? words.narrows(words.all())
                           : title.starting_at("place_preposition"_cue, 0) != nullptr && words.narrows_at(0))
      return Doubt::conditional;
    return doubt_if(must_be_bare() && !words.is_all_familiar(words.all()), Doubt::unfamiliar);
  }

  /// A table's header says what a cell is: the default, a proposal, another machine's value.
  MaybeDoubt column() const {
    const Sentence* const header = note_.first_sentence(block_.header);
    if (header == nullptr) return std::nullopt;
    const Wording words(*header, assertion_);
    const Range own = cell_of(*header, sentence_.tokens[at_].cell);
    if (const MaybeDoubt doubt = words.frame_in(must_be_bare() ? words.all() : own)) return doubt;
    if (!minds_tense()) return std::nullopt;
    if (words.has_past_verb(own) && matter_ != Matter::count) return Doubt::past;
    if (words.has("record_column"_cue, cell_of(*header, 0)) || words.has("earlier_column"_cue, own))
      return Doubt::past;
    return doubt_if(matter_ == Matter::value && !words.is_all_familiar(must_be_bare() ? words.all() : own),
                    Doubt::unfamiliar);
  }

  /// The sentences on either side, and the paragraph that leads up to a list or table.
  MaybeDoubt neighbours() const {
    const size_t own = assertion_.sentence;
    if (own + 1 < block_.end_sentence) {
      const Wording next(note_.sentences[own + 1], assertion_);
      if (next.has("retracting"_cue, next.all())) return Doubt::reported;
      if (const MaybeDoubt doubt = must_be_bare() ? next.frame_in(next.all()) : std::nullopt) return doubt;
    }
    if (own > block_.first_sentence) {
      // The label or date that starts an item covers all of it.
      const Sentence& first = note_.sentences[block_.first_sentence];
      if (const MaybeDoubt doubt = Wording(first, assertion_).frame_in(label_of(first))) return doubt;
    }
    const Sentence* const earlier = own > block_.first_sentence ? &note_.sentences[own - 1] : introduction();
    if (earlier == nullptr) return std::nullopt;
    const Wording words(*earlier, assertion_);
    const bool points_ahead =
        words.has("pointing_ahead"_cue, words.all()) || is_mark(earlier->tokens.back(), ": ：");
    return is_figure(matter_) || points_ahead ? words.frame_in(words.all()) : std::nullopt;
  }

  const Sentence* introduction() const {
    constexpr size_t longest_list = 200;
    if (block_.type == Block::Type::paragraph) return nullptr;
    for (size_t i = sentence_.block; i > 0 && sentence_.block - i < longest_list; --i) {
      const Block::Type type = note_.blocks[i - 1].type;
      if (type == Block::Type::paragraph) return note_.last_sentence(i - 1);
      if (type == Block::Type::heading) break;
    }
    return nullptr;
  }

  const Note& note_;
  const Assertion& assertion_;
  Matter matter_;
  const Sentence& sentence_;
  const Block& block_;
  Wording words_;
  size_t at_;
  Range phrase_;
};

}  // namespace

std::optional<Doubt> doubt_about(const Note& note, const Assertion& assertion) {
  if (note.sentences[assertion.sentence].tokens.empty()) return std::nullopt;
  return AssertionTest(note, assertion).run();
}

std::string_view description_of(Doubt doubt) {
  constexpr std::array<std::string_view, 9> descriptions = {
      "be a quotation",          "be pasted output",        "give someone's word",
      "be a proposal",           "be a dated record",       "tell of the past",
      "speak of somewhere else", "be about a special case", "mean something else"};
  return descriptions.at(static_cast<size_t>(doubt));
}

}  // namespace carry::read
