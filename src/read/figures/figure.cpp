#include "carry/read/figure.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "carry/base/text.hpp"

namespace carry::read {
namespace {

/// Reads the numbers of a sentence and the signs and small words that join them into figures.
class FigureScanner {
 public:
  FigureScanner(const Note& note, size_t sentence)
      : sentence_(&note.sentences[sentence]),
        tokens_(&sentence_->tokens),
        text_(std::string_view(note.text).substr(0, sentence_->span.end)),
        language_(note.language),
        names_interval_(sentence_->has("figure_interval"_cue)) {}

  /// The figure that starts in a token, and takes as many more as it needs.
  std::optional<Figure> read(size_t token) {
    const Token& start = (*tokens_)[token];
    if (start.type != Token::Type::word && !(start.type == Token::Type::code && is_digit(start.text[0])))
      return {};
    Figure figure;
    at_ = start.span.begin;
    take("`");
    if (!take("n= N= k= ~ ≈ +").empty()) {
      figure.is_change = text_[at_ - 1] == '+';
      if (text_[at_ - 1] != '=' && !figure.is_change) figure.slack = Slack::about;
    }
    const bool is_money = !take("$").empty();
    const auto first = number();
    if (!first) return std::nullopt;
    figure.first = *first;
    figure.unit = is_money ? "usd" : unit();
    if (!ratio(figure) && !margin(figure)) range(figure, token);
    figure.span = {first->span.begin, at_};
    if (text_.substr(at_).starts_with('+')) {
      figure.slack = Slack::at_least;
      ++at_;
    }
    figure.tokens = {token, token_from(at_)};
    const size_t end = (*tokens_)[figure.tokens.last - 1].span.end;
    const std::string_view left_over = text_.substr(at_, std::max(end, at_) - at_);
    // "112-line" is a figure with its noun; "10:30" and "2026-03-04" are something else.
    const bool has_noun = left_over.size() > 2 && left_over[0] == '-' && is_lower(left_over[1]);
    if (has_noun) --figure.tokens.last;
    if (!left_over.empty() && left_over != "`" && !has_noun) return std::nullopt;
    return figure;
  }

 private:
  /// The first token that starts at or after an offset.
  size_t token_from(size_t offset) const {
    const auto begin_of = [](const Token& token) { return token.span.begin; };
    return static_cast<size_t>(std::ranges::lower_bound(*tokens_, offset, {}, begin_of) - tokens_->begin());
  }

  std::string_view take(std::string_view choices) {
    for (size_t begin = 0, end = 0; begin < choices.size(); begin = end + 1) {
      end = std::min(choices.find(' ', begin), choices.size());
      const std::string_view choice = choices.substr(begin, end - begin);
      if (!text_.substr(at_).starts_with(choice)) continue;
      at_ += choice.size();
      return choice;
    }
    return {};
  }

  /// Also skips emphasis, and a line break within a paragraph.
  bool skip_gap() {
    const size_t begin = at_;
    while (at_ - begin < 16 && at_ < text_.size()) {
      if (is_space(text_[at_]) || text_[at_] == '*' || text_[at_] == '`') {
        ++at_;
      } else if (take("\u00A0 \u202F \u2009").empty()) {
        break;
      }
    }
    return at_ != begin;
  }

  bool take_cue(Cue cue) {
    const size_t token = token_from(at_);
    const CueMatch* match = sentence_->starting_at(cue, token);
    if (match == nullptr || token == 0 || (*tokens_)[token].cell != (*tokens_)[token - 1].cell ||
        (*tokens_)[token - 1].span.end > at_) {
      return false;
    }
    at_ = (*tokens_)[match->last - 1].span.end;
    return true;
  }

  std::optional<Number> number() {
    auto digits = read_number(text_, at_, is_one_of(language_, "de fr es pt ru"));
    if (!digits) digits = in_words();
    if (digits) at_ = digits->span.end;
    return digits;
  }

  std::optional<Number> in_words() const {
    const size_t token = token_from(at_);
    if (token == tokens_->size() || (*tokens_)[token].span.begin != at_) return std::nullopt;
    const Token& word = (*tokens_)[token];
    auto found = number_word(*sentence_, token);
    const size_t hyphen = word.folded.find('-');
    if (!found && hyphen != std::string::npos && hyphen > 4 && word.folded[hyphen - 1] == 'y') {
      const Sentence parts = read_sentence(replace_all(word.folded, "-", " "), language_);
      const auto tens = number_word(parts, 0);
      const auto ones = number_word(parts, 1);
      if (tens && ones && parts.tokens.size() == 2) found = {tens->first + ones->first, token + 1};
    }
    if (!found) return std::nullopt;
    if (const auto next = number_word(*sentence_, found->second)) {
      if (next->first == 100 || next->first == 12) found = {found->first * next->first, next->second};
      if (next->first < 10 && found->first >= 20) found = {found->first + next->first, next->second};
    }
    return Number{.value = static_cast<double>(found->first),
                  .span = {at_, (*tokens_)[found->second - 1].span.end}};
  }

  std::string unit() {
    const size_t begin = at_;
    while (at_ < text_.size() && is_letter(text_[at_])) ++at_;
    if (at_ != begin) return ascii_lower(text_.substr(begin, at_ - begin));
    if (!take("×").empty() && (at_ == text_.size() || !is_digit(text_[at_]))) return "x";
    at_ = begin;
    skip_gap();
    if (!take("% ％").empty()) return "%";
    at_ = begin;
    if (take_cue("figure_percent"_cue)) return "%";
    const size_t token = token_from(at_);
    return take_cue("figure_unit"_cue) ? (*tokens_)[token].folded : "";
  }

  /// Reads the second number, or else goes back to `retreat`.
  template <typename Accept>
  bool second(Figure& figure, Form form, size_t retreat, Accept accept) {
    skip_gap();
    const bool is_rough = !take("~ ≈").empty();
    const auto other = number();
    const std::string other_unit = other ? unit() : "";
    if (!other || !accept(*other, other_unit)) {
      at_ = retreat;
      return false;
    }
    figure.form = form;
    figure.second = *other;
    if (is_rough) figure.slack = Slack::about;
    if (!other_unit.empty() && (form != Form::margin || other_unit == "%")) figure.unit = other_unit;
    return true;
  }

  bool ratio(Figure& figure) {
    const size_t begin = at_;
    if (!figure.unit.empty() || !figure.first.is_whole()) return false;
    const auto is_whole = [&](const Number& whole, std::string_view whole_unit) {
      return whole.is_whole() && whole.value >= figure.first.value && whole.value > 0 && whole_unit != "%";
    };
    skip_gap();
    if (!take("/ ／ -of- -out-of-").empty()) return second(figure, Form::ratio, begin, is_whole);
    at_ = begin;
    if (take_cue("figure_among"_cue)) {
      const auto is_part = [&](const Number& part, std::string_view) {
        return part.value <= figure.first.value;
      };
      if (!second(figure, Form::ratio, begin, is_part)) return false;
      std::swap(figure.first, figure.second);
      return true;
    }
    if (take_cue("figure_in"_cue)) return second(figure, Form::ratio, begin, is_whole);
    // "3 failed pages out of 17"
    for (size_t skipped = 0, token = token_from(at_); skipped < 4 && token < tokens_->size();
         ++skipped, ++token) {
      if (take_cue("figure_of"_cue)) {
        take_cue("figure_article"_cue);
        return second(figure, Form::ratio, begin, is_whole);
      }
      const Token& word = (*tokens_)[token];
      if (word.type != Token::Type::word || is_digit(word.text[0]) ||
          word.cell != (*tokens_)[token - 1].cell || sentence_->covers("figure_stop"_cue, token)) {
        break;
      }
      at_ = word.span.end;
    }
    at_ = begin;
    return false;
  }

  bool margin(Figure& figure) {
    const size_t begin = at_;
    skip_gap();
    if (!take("± +/- +/− +-").empty()) {
      return second(figure, Form::margin, begin, [](const Number&, std::string_view) { return true; });
    }
    at_ = begin;
    return false;
  }

  void range(Figure& figure, size_t token) {
    const size_t begin = at_;
    const bool is_spaced = skip_gap();
    const bool is_bracketed = token > 0 && is_one_of((*tokens_)[token - 1].text, "[ (") &&
                              ((*tokens_)[token - 1].text == "[" || names_interval_);
    bool joins =
        !take("– — − - ... .. … ～ 〜 ~").empty() &&
        (!is_spaced || figure.is_percent() || names_interval_ || contains(text_.substr(begin, 5), "–"));
    if (!joins) {
      at_ = begin;
      const bool is_between = sentence_->ending_before("figure_between"_cue, token) != nullptr;
      joins = (is_bracketed && !take(", ;").empty()) || take_cue("figure_to"_cue) ||
              (is_between && take_cue("figure_and"_cue));
    }
    if (!joins) return;
    second(figure, Form::range, begin, [&](const Number& high, std::string_view high_unit) {
      const bool is_step = sentence_->ending_before("figure_from"_cue, token) != nullptr && high_unit != "%";
      return high.value > figure.first.value && (figure.unit.empty() || figure.unit == high_unit) && !is_step;
    });
  }

  const Sentence* sentence_;
  const std::vector<Token>* tokens_;
  std::string_view text_;
  std::string_view language_;
  bool names_interval_;
  size_t at_ = 0;
};

/// In "10, 20 and 30 seconds" all three have the unit, which also gets one spelling.
void share_units(const Sentence& sentence, std::vector<Figure>& figures) {
  for (size_t i = figures.size(); i-- > 0;) {
    Figure& figure = figures[i];
    figure.unit = usual_spelling_of_unit(figure.unit);
    if (i + 1 == figures.size() || !figure.unit.empty() || figure.form != Form::single ||
        figures[i + 1].is_percent())
      continue;
    const size_t joint = figure.tokens.last;
    const size_t next = figures[i + 1].tokens.first;
    const bool is_listed = next > joint && next <= joint + 2 &&
                           (sentence.covers("figure_and"_cue, next - 1) ||
                            (next == joint + 1 && sentence.tokens[joint].text == ",")) &&
                           (next == joint + 1 || sentence.tokens[joint].text == ",");
    if (is_listed) figure.unit = figures[i + 1].unit;
  }
}

/// "phase 3", "Plan: 1 of 2", "2nd", and the "4." that numbers a heading.
bool names_something(const Sentence& sentence, const Figure& figure) {
  if (is_one_of(figure.unit, "st nd rd th am pm")) return true;
  size_t token = figure.tokens.first;
  const bool is_followed = figure.tokens.last + 1 < sentence.tokens.size();
  if (token == 0)
    return figure.form == Form::single && is_followed &&
           is_one_of(sentence.tokens[figure.tokens.last].text, ". ) 、");
  if (figure.is_percent()) return false;
  const size_t cell = sentence.tokens[token].cell;
  const bool has_colon = sentence.tokens[token - 1].text == ":";
  if (has_colon) --token;
  const CueMatch* name = sentence.ending_before("figure_ordinal"_cue, token);
  if (name == nullptr || sentence.tokens[name->first].cell != cell) return false;
  // "Tests in this phase: 12" counts tests.
  return !has_colon || name->first == 0 || sentence.tokens[name->first - 1].type == Token::Type::mark ||
         sentence.ending_before("figure_current"_cue, name->first) != nullptr;
}

}  // namespace

std::string_view words_for(Slack slack) {
  constexpr std::array words = {"", "about ", "at least ", "over ", "at most ", "under "};
  return words.at(static_cast<size_t>(slack));
}

std::string usual_spelling_of_unit(std::string_view unit) {
  if (is_one_of(unit, "sec secs second seconds")) return "s";
  if (is_one_of(unit, "mins minute minutes")) return "min";
  if (is_one_of(unit, "hr hrs hour hours")) return "h";
  return std::string(unit == "day" ? "days" : unit);
}

std::optional<std::pair<int, size_t>> number_word(const Sentence& sentence, size_t token) {
  static const auto values = [] {
    std::map<Cue, int> known;
    for (int n = 0; n <= 100; n += n < 20 ? 1 : 10) known[cue_named("number_" + std::to_string(n))] = n;
    return known;
  }();
  std::optional<std::pair<int, size_t>> found;
  auto match = std::ranges::lower_bound(sentence.cues, token, {}, &CueMatch::first);
  for (; match != sentence.cues.end() && match->first == token; ++match) {
    const auto value = values.find(match->cue);
    if (value != values.end() && (!found || match->last > found->second))
      found = {value->second, match->last};
  }
  return found;
}

std::vector<Figure> read_figures(const Note& note, size_t sentence) {
  const Sentence& words = note.sentences[sentence];
  std::vector<Figure> figures;
  FigureScanner scanner(note, sentence);
  for (size_t token = 0; token < words.tokens.size(); ++token) {
    auto figure = scanner.read(token);
    if (!figure) continue;
    figure->sentence = sentence;
    token = std::max(token + 1, figure->tokens.last) - 1;
    if (!names_something(words, *figure)) figures.push_back(std::move(*figure));
  }
  share_units(words, figures);
  if (!figures.empty()) describe_figures(note, sentence, figures);
  return figures;
}

}  // namespace carry::read
