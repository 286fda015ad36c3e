// The burden lies on the proof. A figure must stand in a plain form, among familiar words. A name or a state
// of git may have any words around it, as long as they only say what it is for, and in the present tense.
#include <algorithm>

#include "carry/read/figure.hpp"
#include "carry/read/name_roles.hpp"
#include "carry/read/path.hpp"
#include "read/assertion/site.hpp"
#include "read/tokens.hpp"

namespace carry::read {
namespace {

class SentenceForm : Site {
 public:
  explicit SentenceForm(const Site& site) : Site(site) {}

  MaybeDoubt doubt() const {
    for (const auto test :
         {&SentenceForm::voice, &SentenceForm::frames, &SentenceForm::tense, &SentenceForm::form}) {
      if (const MaybeDoubt found = (this->*test)()) return found;
    }
    return std::nullopt;
  }

 private:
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
    // "The old loader is in `a.py`" says where it is now.
    const bool is_placed = matter_ == Matter::name && is_present_tense() &&
                           sentence_.ending_before("place_preposition"_cue, at_) != nullptr;
    if (const MaybeDoubt doubt = words_.frame_in(before())) return doubt;
    if (const MaybeDoubt doubt = is_placed ? words_.frame_but_age_in(lead()) : words_.frame_in(lead()))
      return doubt;
    if ((matter_ == Matter::name || is_figure(matter_)) && !assertion_.is_refuted_event &&
        words_.has_revision_as_subject(lead()))
      return Doubt::elsewhere;
    if (matter_ == Matter::name && !assertion_.is_refuted_event && words_.names_version(phrase_))
      return Doubt::elsewhere;
    if (const MaybeDoubt doubt = words_.frame_after(tail())) return doubt;
    if (block_.type == Block::Type::row) return frame_in_later_cells();
    const bool qualifies = is_short(after()) && !words_.has("modal"_cue, after());
    if (qualifies || must_be_bare()) return words_.frame_after(after());
    return doubt_if(words_.has("retracting"_cue, after()), Doubt::reported);
  }

  /// A remark as short as "— per Bob" qualifies the statement. Longer ones say something new.
  static bool is_short(Range remark) {
    constexpr size_t longest_qualifier = 6;
    return remark.end - remark.begin <= longest_qualifier;
  }

  /// Any cell may qualify a figure or a file. A line's number is too exact for a long remark to be about it.
  MaybeDoubt frame_in_later_cells() const {
    const auto path = read_path(sentence_.tokens[at_]);
    const bool is_exact = matter_ == Matter::git_state || (path && path->first_line > 0);
    if (!is_exact) return words_.frame_in(after());
    for (size_t begin = phrase_.end; begin < sentence_.tokens.size();) {
      const Range cell{begin, cell_of(sentence_, sentence_.tokens[begin].cell).end};
      if (const MaybeDoubt doubt = is_short(cell) ? words_.frame_in(cell) : std::nullopt) return doubt;
      begin = cell.end;
    }
    return std::nullopt;
  }

  /// A row's status, such as "✅ Shipped", gives no tense to its other cells.
  bool follows_past_verb() const {
    if (block_.type != Block::Type::row) return words_.has_past_verb(before());
    for (size_t column = 0; column <= sentence_.tokens[at_].cell; ++column) {
      Range cell = cell_of(sentence_, column);
      cell.end = std::min(cell.end, phrase_.begin);
      const bool is_status = cell.end - cell.begin == 2 && sentence_.covers("done_sign"_cue, cell.begin);
      if (!is_status && words_.has_past_verb(cell)) return true;
    }
    return false;
  }

  MaybeDoubt tense() const {
    if (is_fenced() || !minds_tense()) return std::nullopt;
    // What a count's rows did is part of what is counted: "3 of 17 pages failed".
    const bool only_states_tell = matter_ == Matter::count || matter_ == Matter::git_state;
    const bool tail_is_past = only_states_tell
                                  ? words_.has("past_state"_cue, tail()) && words_.has_past_verb(tail())
                                  : words_.has_past_verb(tail());
    const bool label_is_noun = matter_ == Matter::count && phrase_.begin == at_;
    const bool inherits_past = !is_present_tense() && !label_is_noun && follows_past_verb();
    const bool is_ticked = block_.box == Box::ticked && matter_ != Matter::git_state && !is_present_tense();
    return doubt_if(words_.has_past_verb(lead()) || tail_is_past || inherits_past || is_ticked, Doubt::past);
  }

  MaybeDoubt form() const {
    if (is_fenced()) return std::nullopt;
    if (matter_ == Matter::task) return doubt_if(asks_for_a_part(), Doubt::unfamiliar);
    if (is_figure(matter_) && sentence_.starting_at("supposing"_cue, phrase_.begin) != nullptr)
      return Doubt::proposed;
    if (starts_with_circumstance(0) || starts_with_circumstance(phrase_.begin)) return Doubt::conditional;
    if (sentence_.ending_before("likening"_cue, at_) != nullptr) return Doubt::conditional;
    if (matter_ == Matter::count && counts_a_part()) return Doubt::conditional;
    if (is_figure(matter_)) return form_of_figure();
    if (matter_ == Matter::git_state && words_.has("timeless"_cue, phrase_)) return Doubt::conditional;
    if (matter_ == Matter::name && assertion_.never_fitted && !assertion_.is_refuted_event && !is_offered())
      return Doubt::unfamiliar;
    if (assertion_.may_be_foreign && words_.names_strange_thing(words_.all())) return Doubt::unfamiliar;
    if (matter_ == Matter::name && !assertion_.is_refuted_event && is_only_talked_about())
      return Doubt::unfamiliar;
    if (matter_ == Matter::git_state && has_qualified_label()) return Doubt::unfamiliar;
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

  /// "2 of the scripts print something": unless the check named what sets these apart, it counted them all.
  bool counts_a_part() const {
    const CueMatch* const of = sentence_.starting_at("figure_of"_cue, at_ + 1);
    if (of == nullptr || of->last + 1 >= phrase_.end) return false;
    const auto is_number = [&](size_t i) {
      return number_word(sentence_, i) || is_digit(sentence_.tokens[i].text.front());
    };
    return !is_number(of->last) && !is_number(of->last + 1) && !words_.is_all_familiar(tail());
  }

  /// "Add `ingress.yaml` rules" is not done by the file's being there.
  bool asks_for_a_part() const {
    for (size_t i = 0; i + 1 < sentence_.tokens.size(); ++i) {
      const Token& next = sentence_.tokens[i + 1];
      const bool is_noun = next.type == Token::Type::word && next.cell == sentence_.tokens[i].cell &&
                           is_lower(next.text.front()) && !next.folded.ends_with("ing");
      if (note_.language == "en" && is_noun && read_path(sentence_.tokens[i]) &&
          assertion_.found.has(sentence_.tokens[i]) && !sentence_.covers("filler"_cue, i + 1) &&
          !sentence_.covers("plain_noun"_cue, i + 1) && !sentence_.covers("present_verb"_cue, i + 1))
        return true;
    }
    return false;
  }

  /// "The post about `a.py`" and "`a.py` is on its way out" stay true when it has gone.
  bool is_only_talked_about() const {
    const bool is_topic = sentence_.ending_before("topic_preposition"_cue, at_) != nullptr &&
                          sentence_.ending_before("locating"_cue, at_) == nullptr &&
                          sentence_.ending_before("pointing"_cue, at_) == nullptr;
    const bool follows_line =
        at_ > 1 && is_digit(sentence_.tokens[at_ - 2].text.front());  // "line 20 of `a.py`"
    return (is_topic && !follows_line) || words_.has("leaving"_cue, phrase_);
  }

  /// "Known-good HEAD: ..." is another commit than HEAD.
  bool has_qualified_label() const {
    if (phrase_.begin < 3 || !is_mark(sentence_.tokens[phrase_.begin - 1], ": ：") || phrase_.begin != at_)
      return false;
    const size_t noun = phrase_.begin - 2;
    return note_.language == "en" && sentence_.tokens[noun].type == Token::Type::word &&
           words_.is_familiar(noun) && !words_.is_familiar(noun - 1) &&
           !sentence_.covers("newest_of_kind"_cue, noun - 1);
  }

  /// A name that never was here must be handed to the reader as one to use: "Run `make x`", "The gate is
  /// `x`".
  bool is_offered() const {
    // A line of a file that is here means just that, unless the sentence goes on to explain it.
    const auto path = read_path(sentence_.tokens[at_]);
    if ((path && path->first_line > 0) || is_digit(sentence_.tokens[at_].text.front()))
      return words_.is_all_familiar(after());
    const bool is_pointed_to = sentence_.ending_before("command_run"_cue, at_) != nullptr ||
                               is_object_of(sentence_, at_, "pointing"_cue);
    for (size_t i = at_; i < phrase_.end; ++i) {
      if (sentence_.covers("place_preposition"_cue, i) && words_.narrows_at(i)) return false;
    }
    if (at_ == phrase_.begin && sentence_.find("copula"_cue, at_, phrase_.end) != nullptr) return false;
    return (is_pointed_to || words_.is_all_familiar(lead())) && !words_.has("modal"_cue, phrase_) &&
           !words_.has("aiming"_cue, {0, at_}) && !words_.has("not_working"_cue, words_.all());
  }

  /// [label:] [subject] [plain verb] figure [anything that does not narrow it].
  MaybeDoubt form_of_figure() const {
    if (words_.has("modal"_cue, phrase_)) return Doubt::proposed;
    const CueMatch* const joiner = sentence_.find("statement_joiner"_cue, at_, phrase_.end);
    const bool starts_predicate =
        joiner != nullptr && sentence_.starting_at("present_verb"_cue, joiner->last) != nullptr;
    if (words_.narrows({phrase_.begin, starts_predicate ? joiner->first : phrase_.end}))
      return Doubt::conditional;
    // "Set `N` to 8" may be an order.
    const bool starts_with_change =
        matter_ == Matter::value && sentence_.covers("value_changed"_cue, phrase_.begin);
    if ((assertion_.is_refuted_event || (starts_with_change && assertion_.never_fitted)) &&
        !words_.has_past_verb(lead()) && sentence_.tokens[at_].stance.work != Work::done)
      return Doubt::unfamiliar;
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
    // A count's tail says what is counted, and a change may give its purpose.
    const bool has_purpose =
        assertion_.is_refuted_event && sentence_.starting_at("purpose"_cue, at_ + 1) != nullptr;
    const bool is_tail_plain = matter_ == Matter::count || has_purpose || words_.is_all_familiar(tail());
    return doubt_if(!is_tail_plain || !words_.is_all_familiar(after()), Doubt::unfamiliar);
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
};

}  // namespace

MaybeDoubt doubt_in_sentence(const Site& site) {
  return SentenceForm(site).doubt();
}

}  // namespace carry::read
