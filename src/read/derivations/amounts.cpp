#include <algorithm>

#include "carry/base/text.hpp"
#include "read/derivations/neighbours.hpp"

namespace carry::read::derivations {
namespace {

/// Offers what a total, remainder, mean, difference or written-out sum may rest on.
class AmountFinder {
 public:
  AmountFinder(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates)
      : site_(&site),
        sheet_(&sheet),
        figure_(site.figure),
        sentence_(&sheet.note().sentences[site.sentence]),
        own_(sheet.from(site.span.begin)),
        candidates_(&candidates) {}

  void add_all() {
    add_equation();
    const bool is_mean = figure_->mentions("derived_mean"_cue);
    if (figure_->mentions("derived_change"_cue) || figure_->unit == "x" || figure_->unit == "times")
      add_comparisons();
    if (is_mean) add_groups(Formula::mean);
    if (figure_->is_percent()) return;
    if (is_mean || figure_->mentions("derived_per"_cue)) {
      add_quotients();
    } else if (figure_->mentions("figure_total"_cue) || opens_breakdown() || points_back(*site_, *sheet_)) {
      add_groups(Formula::sum);
    }
    if (!is_mean && (has_state(*figure_) || figure_->mentions("derived_rest"_cue))) add_remainders();
  }

 private:
  const Figure& at(size_t index) const { return (*sheet_)[index]; }
  void offer(Formula formula, std::vector<Input> inputs, Tie tie) {
    candidates_->push_back({formula, std::move(inputs), tie});
  }
  bool is_beside(size_t index) const {
    return index < sheet_->size() && at(index).sentence == site_->sentence && at(index).form == Form::single;
  }
  std::string_view sign_before(const Figure& figure) const {
    return figure.tokens.first == 0 ? std::string_view{} : sentence_->tokens[figure.tokens.first - 1].text;
  }

  /// "419 issues (50 open, 369 closed)".
  bool opens_breakdown() const {
    return is_beside(own_ + 1) && is_beside(own_ + 2) && is_one_of(sign_before(at(own_ + 1)), "( : —") &&
           at(own_ + 1).tokens.first <= figure_->stretch.last + 1;
  }

  /// A figure with no noun of its own takes its neighbour's.
  bool is_about(const Figure& other) const {
    return figure_->topics.empty() || shared(figure_->topics, other.words) > 0;
  }

  /// "37 + 32 = 69", "18 cells × 4 studs = 72".
  void add_equation() {
    constexpr size_t most_terms = 12;
    if (!is_one_of(sign_before(*figure_), "= ≈") || !is_beside(own_ - 1)) return;
    const std::string_view sign = sign_before(at(own_ - 1));
    Group terms = {own_ - 1};
    while (terms.size() < most_terms && is_beside(terms.front() - 1) &&
           sign_before(at(terms.front())) == sign) {
      terms.insert(terms.begin(), terms.front() - 1);
    }
    if (sign == "+" && terms.size() >= 2) {
      offer(Formula::sum, inputs_of(terms), Tie::adjacent);
      candidates_->back().is_asserted = is_bare_sum(terms);
    }
    if (is_one_of(sign, "- −") && terms.size() >= 2)
      offer(Formula::difference, inputs_of(terms), Tie::adjacent);
    if (is_one_of(sign, "× x *") && terms.size() == 2)
      offer(Formula::product, inputs_of(terms), Tie::adjacent);
    if (is_one_of(sign, "/ ÷") && terms.size() == 2)
      offer(Formula::quotient, inputs_of(terms), Tie::adjacent);
  }

  /// "12 + 8 = 21", with no word or other sign that could make it less than the whole sum.
  bool is_bare_sum(const Group& terms) const {
    const auto is_plain = [&](size_t i) {
      return at(i).slack == Slack::exact && at(i).first.is_whole() && at(i).unit.empty();
    };
    const size_t first = at(terms.front()).tokens.first;
    const bool opens = first == 0 || is_one_of(sentence_->tokens[first - 1].text, ": (");
    const size_t after = figure_->tokens.last;
    const bool ends =
        after == sentence_->tokens.size() || !is_one_of(sentence_->tokens[after].text, "+ - − × x * / ÷");
    return opens && ends && sign_before(*figure_) == "=" &&
           figure_->tokens.first == first + 2 * terms.size() && is_plain(own_) &&
           std::ranges::all_of(terms, is_plain);
  }

  /// A total that lies among its rows is more likely their mean or their maximum than a wrong sum.
  bool asserts_sum(const Group& column) const {
    const auto is_exact = [&](size_t i) {
      return at(i).slack == Slack::exact && at(i).first.is_whole() && at(i).phrase.size() <= 1;
    };
    const bool is_largest =
        std::ranges::all_of(column, [&](size_t i) { return at(i).first.value < figure_->first.value; });
    const bool is_last =
        column.back() < own_ &&
        at(column.front()).sentence ==
            sheet_->note().blocks[sheet_->note().block_of(*sentence_).header.value_or(0)].end_sentence;
    const bool is_named_value =
        sheet_->note().column_has(*sentence_, sentence_->tokens[site_->token], "figure_value_column"_cue) &&
        sentence_->tokens[1].cell == sentence_->tokens[0].cell;
    return is_largest && is_last && !is_named_value && is_exact(own_) &&
           std::ranges::all_of(column, is_exact) && !figure_->mentions("derived_no_sum"_cue);
  }

  void add_groups(Formula formula) {
    const bool heads_row = formula == Formula::sum ? is_in_total_row(*figure_, *sheet_)
                                                   : is_in_row(*figure_, *sheet_) &&
                                                         sentence_->find("derived_mean"_cue, 0, 1) != nullptr;
    if (const Group column = heads_row ? column_above(*figure_, *sheet_) : Group{}; column.size() >= 2) {
      offer(formula, inputs_of(column), Tie::adjacent);
      candidates_->back().is_asserted = formula == Formula::sum && asserts_sum(column);
    }
    for (const Group& group : groups_around(*site_, *sheet_)) {
      const bool is_own = at(group.front()).sentence == site_->sentence;
      const bool is_alike = std::ranges::none_of(
          group, [&](size_t i) { return clash(*figure_, at(i)) || clash(at(group.front()), at(i)); });
      // "3 bugs, 2 chores. Total: 5" says that it is their sum.
      const bool is_bare =
          figure_->topics.empty() && (figure_->mentions("figure_total"_cue) || formula == Formula::mean);
      if (is_own || is_alike || is_bare)
        offer(formula, inputs_of(group), is_own ? Tie::sentence : Tie::words);
    }
  }

  void add_remainders() {
    constexpr size_t reach = 3;
    constexpr size_t most_counts = 5;
    Group counts;
    for (const size_t i : neighbours(*site_, *sheet_, reach)) {
      if (at(i).unit != figure_->unit ||
          (is_in_row(*figure_, *sheet_) && at(i).sentence != site_->sentence && is_beside(own_ - 1)))
        continue;
      const Tie tie = at(i).sentence == site_->sentence ? Tie::sentence : Tie::words;
      if (at(i).form == Form::ratio && is_about(at(i))) offer(Formula::difference, {{i, 1}, {i, 0}}, tie);
      if (at(i).form == Form::single && counts.size() < most_counts) counts.push_back(i);
    }
    // Of two loose parts, only the one that is called the rest was worked out from the other.
    if (!figure_->mentions("derived_rest"_cue)) return;
    for (const size_t whole : counts) {
      for (const size_t part : counts) {
        const bool go_together = (has_state(at(part)) || shared(at(part).topics, at(whole).topics) > 0) &&
                                 !clash(at(part), at(whole)) && !clash(*figure_, at(whole)) &&
                                 !at(part).is("figure_total"_cue);
        if (part != whole && go_together && !at(part).mentions("derived_rest"_cue) &&
            (is_about(at(whole)) || is_about(at(part)))) {
          offer(Formula::difference, {{whole}, {part}}, Tie::cue);
        }
      }
    }
  }

  /// "36 min over 6 plans: 6 min on average".
  void add_quotients() {
    constexpr size_t most_counts = 4;
    constexpr size_t reach = 2;
    Group near = neighbours(*site_, *sheet_, is_in_row(*figure_, *sheet_) ? 0 : reach);
    std::erase_if(near, [&](size_t i) { return at(i).form != Form::single || at(i).is_percent(); });
    near.resize(std::min(near.size(), most_counts));
    for (const size_t amount : near) {
      const bool is_its_total = at(amount).unit == figure_->unit && !clash(*figure_, at(amount)) &&
                                !at(amount).mentions("derived_mean"_cue);
      for (const size_t number : near) {
        const bool go_together = at(amount).sentence == at(number).sentence
                                     ? at(amount).sentence == site_->sentence ||
                                           points_back(*site_, *sheet_) || figure_->topics.empty()
                                     : at(amount).is("figure_total"_cue) && !figure_->unit.empty();
        if (is_its_total && go_together && number != amount && at(number).unit.empty() &&
            at(number).first.value > 1) {
          offer(Formula::quotient, {{amount}, {number}}, Tie::cue);
        }
      }
    }
  }

  /// "7 more", "a 65% drop", "3x as many": from the two figures before it, past ones too.
  void add_comparisons() {
    constexpr size_t most_figures_back = 3;
    constexpr size_t most_sentences_back = 2;
    Group two;
    for (size_t step = 1; step <= most_figures_back && step <= own_ && two.size() < 2; ++step) {
      const Figure& other = at(own_ - step);
      if (other.form == Form::single && other.sentence &&
          *other.sentence + most_sentences_back >= site_->sentence)
        two.insert(two.begin(), own_ - step);
    }
    if (two.size() < 2 || at(two[0]).unit != at(two[1]).unit) return;
    if (at(two[0]).sentence != at(two[1]).sentence && shared(at(two[0]).nouns, at(two[1]).nouns) == 0) return;
    const bool is_tied =
        at(two[1]).sentence == site_->sentence || points_back(*site_, *sheet_) ||
        shared(figure_->words, at(two[0]).words) + shared(figure_->words, at(two[1]).words) > 0;
    for (int turn = 0; turn < 2 && is_tied; ++turn) {
      if (figure_->unit == at(two[0]).unit) {
        offer(Formula::difference, inputs_of(two), Tie::cue);
      } else if (figure_->is_percent()) {
        offer(Formula::change, inputs_of(two), Tie::cue);
        candidates_->push_back({.formula = Formula::change, .inputs = inputs_of(two), .of_rest = true});
      } else if (figure_->unit == "x" || figure_->unit == "times") {
        offer(Formula::quotient, inputs_of(two), Tie::cue);
      }
      std::swap(two[0], two[1]);
    }
  }

  const Site* site_;
  const Sheet* sheet_;
  const Figure* figure_;
  const Sentence* sentence_;
  size_t own_;
  std::vector<Derivation>* candidates_;
};

}  // namespace

void add_amounts(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates) {
  if (site.figure->slack == Slack::exact || site.figure->slack == Slack::about) {
    AmountFinder(site, sheet, candidates).add_all();
  }
}

}  // namespace carry::read::derivations
