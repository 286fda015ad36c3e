#include <algorithm>
#include <array>

#include "carry/base/text.hpp"
#include "read/derivations/neighbours.hpp"

namespace carry::read::derivations {
namespace {

/// How many sentences away the inputs of one percentage may stand.
constexpr size_t share_reach = 4;
/// The most counts in "12 passed, 3 failed, 1 skipped (75%)".
constexpr size_t most_parts = 4;

/// A part and its whole.
struct Pair {
  Input part;
  Input whole;
  Tie tie = Tie::cue;
  bool is_asserted = false;
};

bool is_level(const Figure& figure) {
  constexpr double lowest_level = 68;
  return figure.form == Form::single && figure.is_percent() && figure.first.value >= lowest_level &&
         figure.first.value < 100 && figure.mentions("figure_interval"_cue) &&
         (figure.is("figure_interval"_cue) || figure.is("derived_level"_cue)) &&
         !figure.mentions("derived_low"_cue) && !figure.mentions("derived_high"_cue);
}

bool is_count(const Figure& figure) {
  return figure.form == Form::single && !figure.is_percent() && figure.first.is_whole();
}

/// Offers the parts and wholes that one percentage or interval may rest on.
class ShareFinder {
 public:
  ShareFinder(const Site& site, const Sheet& sheet)
      : site_(&site),
        sheet_(&sheet),
        figure_(site.figure),
        sentence_(&sheet.note().sentences[site.sentence]) {}

  void add_percentages(std::vector<Derivation>& candidates) const {
    const Group near = neighbours(*site_, *sheet_, share_reach);
    const bool is_other_quantity = figure_->mentions("derived_no_share"_cue);
    for (const Pair& pair : pairs(near, false)) {
      if (is_other_quantity && pair.tie != Tie::adjacent) continue;
      candidates.push_back({.inputs = {pair.part, pair.whole},
                            .tie = pair.tie,
                            .is_asserted = pair.is_asserted && !is_other_quantity});
      if (pair.part.figure != pair.whole.figure) continue;
      if (pair.tie == Tie::adjacent || has_state(*figure_) || figure_->mentions("derived_rest"_cue) ||
          figure_->mentions("derived_rate"_cue)) {
        candidates.push_back({.inputs = {pair.part, pair.whole}, .tie = pair.tie, .of_rest = true});
      }
    }
    if (!is_other_quantity) add_shares_of_sum(near, candidates);
  }

  void add_intervals(Formula formula, std::vector<Derivation>& candidates) const {
    // Two bounds seldom agree by chance, so they may be traced further.
    const bool has_two_bounds = formula == Formula::interval;
    const Group near = neighbours(*site_, *sheet_, has_two_bounds ? SIZE_MAX : share_reach, has_two_bounds);
    std::vector<Method> methods = {Method::wilson, Method::clopper_pearson, Method::normal};
    if (figure_->form == Form::margin) methods = {Method::normal, Method::wilson};
    if (sentence_->has("derived_exact_method"_cue))
      std::rotate(methods.begin(), methods.begin() + 1, methods.end());
    if (sentence_->has("derived_normal_method"_cue)) methods.insert(methods.begin(), Method::normal);
    const auto stated_level = std::ranges::find_if(near, [&](size_t i) { return is_level(at(i)); });
    std::vector<double> levels = {usual_level};
    if (stated_level != near.end() && at(*stated_level).first.value / 100 != usual_level) {
      if (at(*stated_level).sentence == site_->sentence) levels.clear();
      levels.insert(levels.begin(), at(*stated_level).first.value / 100);
    }
    for (const Pair& pair : pairs(near, has_two_bounds)) {
      for (const bool of_rest : {false, true}) {
        if (of_rest && (!has_two_bounds || pair.part.figure != pair.whole.figure)) continue;
        for (const double level : levels) {
          for (const Method method : methods)
            candidates.push_back({formula, {pair.part, pair.whole}, pair.tie, of_rest, method, level});
        }
      }
    }
  }

 private:
  const Figure& at(size_t index) const { return (*sheet_)[index]; }

  /// "3 of 17 pages (18%)", "3/17 = 18%", "18% (3 of 17)": nothing between them but a few words and a sign.
  bool is_adjacent(const Figure& other) const {
    constexpr size_t most_words_between = 8;
    if (other.sentence != site_->sentence || std::abs(&other - figure_) != 1) return false;
    const Figure& left = &other < figure_ ? other : *figure_;
    const Figure& right = &other < figure_ ? *figure_ : other;
    size_t sign = right.tokens.first - 1;
    if (sign > 0 && sentence_->covers("figure_about"_cue, sign)) --sign;
    // ", or 18%", ", i.e. 18%"
    if (sign > 1 && sentence_->tokens[sign].text == ".") --sign;
    const CueMatch* const restating = sentence_->ending_before("derived_restating"_cue, sign + 1);
    const bool is_restated =
        restating != nullptr && restating->first > 0 && sentence_->tokens[restating->first - 1].text == ",";
    if (is_restated) sign = restating->first - 1;
    if ((!is_restated && !is_one_of(sentence_->tokens[sign].text, "( （ =")) ||
        right.tokens.first > left.tokens.last + most_words_between)
      return false;
    return sign <= left.stretch.last;
  }

  /// The bracket holds the figure alone, so it can mean nothing else.
  bool asserts(const Figure& ratio) const {
    const Figure& right = &ratio < figure_ ? *figure_ : ratio;
    const bool is_closed = right.tokens.last == sentence_->tokens.size() ||
                           sentence_->tokens[right.tokens.last].type == Token::Type::mark ||
                           (&right == &ratio && right.phrase.size() <= 2) ||
                           (right.phrase.size() == 1 && has_state(right));
    const bool is_full = ratio.first.value == ratio.second.value;
    return is_closed && !is_full && figure_->is_percent() && figure_->slack == Slack::exact &&
           ratio.slack == Slack::exact;
  }

  std::optional<Tie> tie_to(const Figure& other, bool is_lenient) const {
    if (is_adjacent(other)) return Tie::adjacent;
    if (other.sentence == site_->sentence) return Tie::sentence;
    // A row's percentage is about that row, unless the table lists one figure to a row.
    const auto shares_its_row = [&](const Figure& cell) {
      const auto index = static_cast<size_t>(&cell - sheet_->figures().data());
      return is_in_row(cell, *sheet_) && std::ranges::any_of(std::array{index - 1, index + 1}, [&](size_t i) {
               return i < sheet_->size() && at(i).sentence == cell.sentence && !is_level(at(i));
             });
    };
    if (shares_its_row(*figure_) ||
        (shares_its_row(other) && !is_in_total_row(other, *sheet_) && !is_lenient))
      return std::nullopt;
    if (shared(figure_->words, other.words) > 0) return Tie::words;
    const bool has_cue = figure_->mentions("derived_rate"_cue) || figure_->words.empty() ||
                         figure_->mentions("derived_low"_cue) || figure_->mentions("derived_high"_cue) ||
                         has_state(*figure_) ||
                         (points_back(*site_, *sheet_) && other.span.begin < figure_->span.begin);
    return has_cue || is_lenient ? std::optional(Tie::cue) : std::nullopt;
  }

  bool go_together(const Figure& part, const Figure& whole, bool is_lenient) const {
    if (part.first.value > whole.first.value || part.unit != whole.unit ||
        part.sentence.has_value() != whole.sentence.has_value())
      return false;
    if (!part.sentence || (is_in_row(part, *sheet_) && part.sentence == whole.sentence)) return true;
    if (part.sentence != whole.sentence && clash(part, whole)) return false;
    // "Errors: 6", "Requests: 200", "Error rate: 3%".
    if (part.label.size() > 0 && whole.label.size() > 0 && shared(part.nouns, figure_->words) > 0)
      return true;
    const bool follows_of =
        sheet_->sentence_of(whole)->ending_before("figure_of"_cue, whole.tokens.first) != nullptr;
    return whole.mentions("derived_whole"_cue) || whole.mentions("figure_total"_cue) || follows_of ||
           has_state(part) || shared(part.nouns, whole.nouns) > 0 ||
           (is_lenient && part.sentence == whole.sentence);
  }

  std::vector<Pair> pairs(const Group& near, bool is_lenient) const {
    constexpr size_t most_ratios = 6;
    constexpr size_t most_counts = 5;
    std::vector<Pair> found;
    Group counts;
    size_t in_body = 0;
    for (const size_t i : near) {
      if (is_count(at(i)) && (!at(i).sentence || ++in_body <= most_counts) && counts.size() < 2 * most_counts)
        counts.push_back(i);
      const auto tie =
          at(i).form == Form::ratio && found.size() < most_ratios ? tie_to(at(i), is_lenient) : std::nullopt;
      if (tie) found.push_back({{i, 0}, {i, 1}, *tie, tie == Tie::adjacent && asserts(at(i))});
    }
    if (std::ranges::any_of(found, [](const Pair& pair) { return pair.tie == Tie::adjacent; })) {
      std::erase_if(found, [](const Pair& pair) { return pair.tie < Tie::sentence; });
      return found;
    }
    for (const size_t part : counts) {
      const auto tie = tie_to(at(part), is_lenient);
      for (const size_t whole : counts) {
        if (!tie || part == whole || !go_together(at(part), at(whole), is_lenient)) continue;
        // A ratio written as one is likelier than two loose numbers, and the body than the front matter.
        found.push_back({{part}, {whole}, at(part).sentence && *tie > Tie::words ? Tie::words : Tie::cue});
      }
    }
    const auto is_from_ratio = [](const Pair& pair) { return pair.part.figure == pair.whole.figure; };
    std::stable_partition(found.begin(), found.end(), is_from_ratio);
    add_share_of_column(found);
    return found;
  }

  /// A row's count against the total at the foot of its column.
  void add_share_of_column(std::vector<Pair>& found) const {
    constexpr size_t most_cells_below = 300;
    const size_t own = sheet_->from(figure_->span.begin);
    if (!is_in_row(*figure_, *sheet_) || own == 0 || at(own - 1).sentence != site_->sentence ||
        !is_count(at(own - 1)))
      return;
    for (size_t i = own + 1;
         i < std::min(sheet_->size(), own + most_cells_below) && is_in_row(at(i), *sheet_); ++i) {
      if (cell_of(at(i), *sheet_) != cell_of(at(own - 1), *sheet_) || !is_in_total_row(at(i), *sheet_))
        continue;
      found.push_back({{own - 1}, {i}, Tie::words});
      return;
    }
  }

  /// "12 passed, 3 failed (80%)".
  void add_shares_of_sum(const Group& near, std::vector<Derivation>& candidates) const {
    Group counts;
    for (const size_t i : near) {
      if (at(i).sentence == site_->sentence && is_count(at(i)) && at(i).unit.empty()) counts.push_back(i);
    }
    std::ranges::sort(counts);
    const bool are_states = std::ranges::all_of(counts, [&](size_t i) { return has_state(at(i)); });
    for (size_t turn = 0; counts.size() >= 2 && counts.size() <= most_parts && turn < counts.size(); ++turn) {
      if (are_states || is_adjacent(at(counts.front())))
        candidates.push_back({Formula::share_of_sum, inputs_of(counts)});
      std::rotate(counts.begin(), counts.begin() + 1, counts.end());
    }
  }

  const Site* site_;
  const Sheet* sheet_;
  const Figure* figure_;
  const Sentence* sentence_;
};

}  // namespace

void add_shares(const Site& site, const Sheet& sheet, std::vector<Derivation>& candidates) {
  const Figure& figure = *site.figure;
  const Sentence& sentence = sheet.note().sentences[site.sentence];
  const Number& last = figure.form == Form::range ? figure.second : figure.first;
  const bool is_fraction =
      figure.unit.empty() && last.decimals >= 2 && last.value <= 1 &&
      (figure.form != Form::single || figure.mentions("derived_rate"_cue) ||
       figure.mentions("derived_low"_cue) || figure.mentions("derived_high"_cue) || points_back(site, sheet));
  if (!(figure.is_percent() || is_fraction) || last.value > 100 || is_level(figure)) return;
  const ShareFinder finder(site, sheet);
  if (figure.form != Form::single) {
    if (!sentence.has("figure_interval"_cue) &&
        (figure.is("derived_change"_cue) || figure.is("derived_no_share"_cue)))
      return;
    finder.add_intervals(Formula::interval, candidates);
    return;
  }
  const bool names_interval = sentence.has("figure_interval"_cue);
  if (figure.mentions("derived_low"_cue) || (names_interval && figure.slack == Slack::at_least)) {
    finder.add_intervals(Formula::low_bound, candidates);
  } else if (figure.mentions("derived_high"_cue) || (names_interval && figure.slack == Slack::at_most)) {
    finder.add_intervals(Formula::high_bound, candidates);
  } else if (figure.slack == Slack::exact || figure.slack == Slack::about) {
    finder.add_percentages(candidates);
  }
}

}  // namespace carry::read::derivations
