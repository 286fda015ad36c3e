#include "carry/read/threshold.hpp"

#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "carry/read/qualifiers.hpp"
#include "read/derivations/neighbours.hpp"

namespace carry::read::derivations {
namespace {

/// How many tokens a limit may stand after its comparison, and the subject reach back from it.
constexpr size_t limit_reach = 5;
constexpr size_t subject_reach = 14;
/// How many sentences back the figure may stand that the quantity follows from.
constexpr size_t source_reach = 4;

constexpr std::array<std::pair<Cue, Slack>, 8> comparisons = {{{"figure_at_most"_cue, Slack::at_most},
                                                               {"figure_at_least"_cue, Slack::at_least},
                                                               {"threshold_within"_cue, Slack::at_most},
                                                               {"threshold_meets"_cue, Slack::at_least},
                                                               {"figure_less_than"_cue, Slack::less_than},
                                                               {"figure_more_than"_cue, Slack::more_than},
                                                               {"threshold_below"_cue, Slack::less_than},
                                                               {"threshold_above"_cue, Slack::more_than}}};

Slack opposite_of(Slack sense) {
  if (sense == Slack::less_than) return Slack::at_least;
  if (sense == Slack::at_least) return Slack::less_than;
  return sense == Slack::more_than ? Slack::at_most : Slack::more_than;
}

bool is_bound(const Figure& figure) {
  return figure.slack != Slack::exact && figure.slack != Slack::about;
}

/// Reads one comparison: its limit, the words for its quantity, and the figure that these point to.
class ThresholdReader {
 public:
  ThresholdReader(const Sheet& sheet, size_t sentence, const CueMatch& cue, Slack sense)
      : sheet_(&sheet),
        sentence_(&sheet.note().sentences[sentence]),
        cue_(&cue),
        end_(cue.last),
        found_{.sentence = sentence, .token = cue.first, .sense = sense} {}

  std::optional<Threshold> read() {
    const Token& token = sentence_->tokens[cue_->first];
    if (token.stance.hedged || token.stance.past || token.quoted || token.in_link || !read_limit()) return {};
    find_subject();
    // A "lower limit" is an interval's, and no aim.
    if ((says("count_aim"_cue, {first_, cue_->first}) && !wanted_bound()) ||
        says("threshold_wish"_cue, {first_, cue_->first}))
      return {};
    if (says("negation"_cue, {first_, cue_->first})) found_.sense = opposite_of(found_.sense);
    if (!find_source()) return {};
    found_.span = {sentence_->tokens[first_].span.begin, sentence_->tokens[end_ - 1].span.end};
    return std::move(found_);
  }

 private:
  const Figure& at(size_t index) const { return (*sheet_)[index]; }
  bool says(Cue cue, Tokens tokens) const {
    return sentence_->find(cue, tokens.first, tokens.last) != nullptr;
  }
  bool says(Cue cue) const { return says(cue, {first_, end_}); }
  Site site() const { return {sentence_->tokens[cue_->first].span, found_.sentence, cue_->first}; }

  bool take_limit(const Figure& figure) {
    const bool is_fraction = figure.unit.empty() && figure.first.decimals > 0 && figure.first.value < 1;
    if (figure.form != Form::single && figure.form != Form::ratio) return false;
    found_.limit = figure.first.value * (is_fraction ? 100 : 1);
    if (figure.form == Form::ratio) found_.limit *= 100 / figure.second.value;
    found_.unit = is_fraction || figure.form == Form::ratio ? "%" : figure.unit;
    return true;
  }

  /// "under 10%", "below our limit of 5", "less than half", "under the threshold".
  bool read_limit() {
    const size_t last = std::min(sentence_->tokens.size(), cue_->last + limit_reach);
    for (size_t i = cue_->last; i < last; ++i) {
      for (const auto& [cue, parts] : {std::pair{"threshold_half"_cue, 2},
                                       {"threshold_third"_cue, 3},
                                       {"threshold_quarter"_cue, 4},
                                       {"threshold_fifth"_cue, 5},
                                       {"threshold_tenth"_cue, 10}}) {
        const CueMatch* fraction = sentence_->starting_at(cue, i);
        if (fraction == nullptr) continue;
        found_.limit = 100.0 / parts;
        found_.unit = "%";
        take_words_after(fraction->last);
        return true;
      }
      const size_t index = sheet_->from(sentence_->tokens[i].span.begin);
      if (index < sheet_->size() && at(index).sentence == found_.sentence && at(index).tokens.first == i) {
        found_.limit_figure = at(index).span;
        take_words_after(at(index).tokens.last);
        return take_limit(at(index));
      }
      if (sentence_->covers("threshold_name"_cue, i)) end_ = i + 1;
      const bool is_small = is_one_of(sentence_->tokens[i].text, "( :") ||
                            sentence_->covers("figure_of"_cue, i) || is_neutral(i);
      if (!is_small && !says("threshold_name"_cue, {i, i + 2})) break;
    }
    return end_ > cue_->last && read_limit_given_elsewhere();
  }

  bool read_limit_given_elsewhere() {
    Group limits = neighbours(site(), *sheet_, SIZE_MAX, true);
    std::erase_if(limits, [&](size_t i) { return !at(i).mentions("threshold_name"_cue) || !at(i).sentence; });
    return limits.size() == 1 && take_limit(at(limits.front()));
  }

  /// "fewer than 5 pages failed".
  void take_words_after(size_t token) {
    const size_t clause = sentence_->tokens[cue_->first].clause;
    for (end_ = token; end_ < std::min(sentence_->tokens.size(), token + limit_reach); ++end_) {
      if (sentence_->tokens[end_].clause != clause || parts_phrases(end_)) break;
    }
  }

  bool parts_phrases(size_t token) const {
    const CueMatch* so = sentence_->starting_at("derived_so"_cue, token);
    return (sentence_->tokens[token].type == Token::Type::mark && sentence_->tokens[token].text != "%") ||
           sentence_->covers("figure_and"_cue, token) || sentence_->covers("derived_because"_cue, token) ||
           (so != nullptr && (so->last <= cue_->first || token >= cue_->last));
  }

  void find_subject() {
    const size_t clause = sentence_->tokens[cue_->first].clause;
    for (first_ = cue_->first; first_ > 0 && cue_->first - first_ < subject_reach; --first_) {
      const Token& before = sentence_->tokens[first_ - 1];
      // "Lower bound: under 10%", "the lower bound (6%) is under 10%".
      const bool goes_on =
          (before.text == ":" && first_ == cue_->first) || before.text == ")" ||
          (before.text == "(" && first_ + 1 < cue_->first && sentence_->tokens[first_ + 1].text == ")");
      if (before.clause != clause || (parts_phrases(first_ - 1) && !goes_on)) break;
    }
    found_.is_condition = sentence_->ending_before("threshold_condition"_cue, first_) != nullptr;
  }

  bool is_neutral(size_t token) const {
    return std::ranges::any_of(
        std::array{"figure_filler"_cue, "figure_stop"_cue, "figure_article"_cue, "threshold_neutral"_cue,
                   "threshold_name"_cue, "figure_interval"_cue, "derived_low"_cue, "derived_high"_cue,
                   "derived_rate"_cue, "figure_total"_cue, "negation"_cue},
        [&](Cue cue) { return sentence_->covers(cue, token); });
  }

  State own_state() const {
    if (says("count_bad"_cue) || says("threshold_fault"_cue)) return State::bad;
    if (says("count_open"_cue)) return State::open;
    return says("count_good"_cue) ? State::good : State::any;
  }

  /// How many of the comparison's own words are the figure's; nothing if one is about something else.
  std::optional<size_t> tie_to(const Figure& source) const {
    const Note& note = sheet_->note();
    const bool is_own_sentence = source.sentence == found_.sentence;
    const bool is_subject =
        is_own_sentence && source.tokens.first >= first_ && source.tokens.first < cue_->first;
    const Stems around = stems_of(
        note, *sheet_->sentence_of(source),
        {source.stretch.first - std::min(source.stretch.first, subject_reach),
         is_own_sentence && !is_subject ? std::min(source.phrase.last, first_) : source.phrase.last});
    size_t in_common = 0;
    size_t unexplained = 0;
    for (size_t i = first_; i < end_; ++i) {
      const Token& token = sentence_->tokens[i];
      const bool is_own = (i >= cue_->first && i < cue_->last) || token.span.overlaps(found_.limit_figure);
      const Stems stems = stems_of(note, *sentence_, {i, i + 1});
      if (is_own || stems.empty() || is_neutral(i) || sentence_->covers("threshold_fraction"_cue, i))
        continue;
      // In "3 rows score above 7" it is not the 3 that is compared.
      if (is_subject && i >= source.tokens.last && i < cue_->first) return std::nullopt;
      const bool is_state = sentence_->covers("count_bad"_cue, i) || sentence_->covers("count_good"_cue, i) ||
                            sentence_->covers("count_open"_cue, i) ||
                            sentence_->covers("threshold_fault"_cue, i);
      if (shared(stems, around) > 0 || (!is_own_sentence && shared(stems, source.words) > 0)) {
        ++in_common;
      } else if (!is_state || state_of(source, note) == State::any) {
        ++unexplained;
      }
    }
    if (unexplained > (wanted_bound() ? 1 : 0)) return std::nullopt;
    const bool names_quantity =
        in_common > 0 || wanted_bound() || says("derived_rate"_cue) || own_state() != State::any;
    const bool points_back =
        is_own_sentence || (*source.sentence + 2 >= found_.sentence && says("threshold_pronoun"_cue));
    return names_quantity || points_back ? std::optional(in_common) : std::nullopt;
  }

  std::optional<Formula> wanted_bound() const {
    if (says("derived_low"_cue, {first_, cue_->first})) return Formula::low_bound;
    if (says("derived_high"_cue, {first_, cue_->first})) return Formula::high_bound;
    if (!says("threshold_interval"_cue, {first_, cue_->first})) return std::nullopt;
    // An interval is under a limit if all of it is.
    const bool is_below = found_.sense == Slack::less_than || found_.sense == Slack::at_most;
    return is_below ? Formula::high_bound : Formula::low_bound;
  }

  /// How the quantity follows from one figure, with the figure whose words say what it is a share of.
  std::optional<std::pair<Derivation, const Figure*>> quantity_from(size_t index) const {
    const Figure& source = at(index);
    const Derivation itself{.formula = Formula::sum, .inputs = {{index}}};
    const auto bound = wanted_bound();
    if (found_.unit != "%") {
      if (bound || source.form > Form::ratio || (source.unit != found_.unit)) return std::nullopt;
      const bool is_whole =
          source.form == Form::ratio && own_state() == State::any && says("derived_whole"_cue);
      return std::pair{Derivation{.formula = Formula::sum, .inputs = {{index, is_whole ? 1U : 0U}}}, &source};
    }
    if (source.form == Form::ratio)
      return std::pair{Derivation{bound.value_or(Formula::share), {{index, 0}, {index, 1}}}, &source};
    const Site place{source.span, source.sentence.value_or(0), source.tokens.first, &source};
    auto written = derive(place, candidates_for(place, *sheet_), *sheet_);
    if (written && written->formula <= Formula::high_bound && written->formula != Formula::share_of_sum) {
      if (written->formula != Formula::share) written->is_asserted = true;
      written->formula = bound.value_or(Formula::share);
      return std::pair{*written, &at(written->inputs.front().figure)};
    }
    if (!source.is_percent()) return std::nullopt;
    if (source.form == Form::range && bound)
      return std::pair{
          Derivation{.formula = Formula::sum, .inputs = {{index, bound == Formula::low_bound ? 0U : 1U}}},
          &source};
    const bool is_that_bound =
        bound ? source.mentions(bound == Formula::low_bound ? "derived_low"_cue : "derived_high"_cue)
              : !source.mentions("figure_interval"_cue);
    return source.form == Form::single && is_that_bound ? std::optional(std::pair{itself, &source})
                                                        : std::nullopt;
  }

  bool find_source() {
    // By the words in common, then a tally before a figure drawn from it, then the nearest.
    std::optional<std::pair<size_t, bool>> best;
    for (const size_t index : neighbours(site(), *sheet_, source_reach)) {
      const Figure& source = at(index);
      const bool is_later = source.span.begin > site().span.begin;
      if (!source.sentence ||
          (is_later && (source.sentence != found_.sentence || source.form != Form::ratio)) ||
          is_bound(source) || source.is_change || source.span == found_.limit_figure ||
          (source.mentions("threshold_name"_cue) && source.sentence != found_.sentence))
        continue;
      auto quantity = quantity_from(index);
      auto tie = quantity ? tie_to(*quantity->second) : std::nullopt;
      if (quantity && !tie) tie = tie_to(source);
      if (!tie) continue;
      Derivation& derivation = quantity->first;
      const std::pair rank{*tie, derivation.formula != Formula::sum};
      const bool shows_method = best && derivation.is_asserted && !found_.names_method &&
                                derivation.inputs.front().figure == found_.quantity.inputs.front().figure;
      if (best && rank <= *best && !shows_method) continue;
      // "The pass rate", of a tally of failures, is about the rest.
      const State counted = state_of(*quantity->second, sheet_->note());
      if (own_state() != State::any && counted != State::any) {
        const bool is_rest = (own_state() == State::good) != (counted == State::good);
        if (is_rest && derivation.formula == Formula::sum) continue;
        derivation.of_rest = is_rest;
      }
      best = rank;
      found_.names_method = derivation.is_asserted;
      found_.quantity = std::move(derivation);
    }
    return best.has_value();
  }

  const Sheet* sheet_;
  const Sentence* sentence_;
  const CueMatch* cue_;
  size_t first_ = 0;  // Its words are tokens [first_, end_).
  size_t end_;
  Threshold found_;
};

}  // namespace

std::vector<Threshold> thresholds_in(const Sheet& sheet, size_t sentence) {
  constexpr size_t most_comparisons = 6;
  const Sentence& words = sheet.note().sentences[sentence];
  std::vector<Threshold> found;
  size_t next = 0;
  size_t tried = 0;
  for (const CueMatch& match : words.cues) {
    const auto* const comparison = std::ranges::find(comparisons, match.cue, &std::pair<Cue, Slack>::first);
    if (comparison == comparisons.end() || match.first < next) continue;
    // "No more than" is not "more than", nor ">=" ">".
    const auto is_longer = [&](const auto& other) {
      const CueMatch* rival = words.starting_at(other.first, match.first);
      return rival != nullptr && rival->last > match.last;
    };
    if (std::ranges::any_of(comparisons, is_longer)) continue;
    if (++tried > most_comparisons) break;
    next = match.last;
    if (auto threshold = ThresholdReader(sheet, sentence, match, comparison->second).read())
      found.push_back(std::move(*threshold));
  }
  return found;
}

}  // namespace carry::read::derivations
