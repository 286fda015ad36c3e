#include "carry/read/condition.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/read/interval.hpp"
#include "carry/read/number.hpp"

namespace carry::read::derivations {
namespace {

constexpr double not_known = std::numeric_limits<double>::quiet_NaN();

/// A number, or a truth as 0 or 1. NaN is either when it is not known.
struct Term {
  double value = not_known;
  bool is_truth = false;
};

bool compares(std::string_view sign, double left, double right) {
  // 0.1 + 0.2 is 0.3 to the author.
  const bool same = std::abs(left - right) <= 1e-12 * std::max(std::abs(left), std::abs(right));
  if (sign == "<") return !same && left < right;
  if (sign == ">") return !same && left > right;
  if (sign == "<=" || sign == "≤") return same || left < right;
  if (sign == ">=" || sign == "≥") return same || left > right;
  return same == (sign != "!=");
}

/// Recursive descent that evaluates as it reads. After a fault it consumes nothing more.
class ConditionReader {
 public:
  ConditionReader(std::string_view text, const NamedCounts& values) : text_(text), values_(&values) {}

  Result<Outcome> read() {
    const Term whole = junction(true);
    if (!trim(text_.substr(at_)).empty()) expected("an operator");
    if (!whole.is_truth) refuse("it compares nothing; write it like `failed / total < 0.1`");
    if (!fault_.empty()) return fail(Error{fault_});
    if (!std::isnan(whole.value)) outcome_.is_met = whole.value != 0;
    return outcome_;
  }

 private:
  void refuse(std::string why) {
    if (fault_.empty()) fault_ = std::move(why);
    at_ = text_.size();
  }

  void expected(std::string_view what) {
    const std::string_view rest = trim(text_.substr(at_));
    refuse(
        fmt::format("expected {} at {}", what, rest.empty() ? "the end" : "`" + shortened(rest, 30) + "`"));
  }

  bool is_name_part(size_t offset) const {
    return offset < text_.size() && (is_identifier_char(text_[offset]) || !is_ascii(text_[offset])) &&
           !text_.substr(offset).starts_with("≤") && !text_.substr(offset).starts_with("≥");
  }

  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }

  /// Takes the first of the space-separated signs or words that comes next.
  std::string_view take(std::string_view choices) {
    skip_spaces();
    for (const std::string_view choice : split(choices, ' ')) {
      if (ascii_lower(text_.substr(at_, choice.size())) != choice) continue;
      if (is_letter(choice.back()) && is_name_part(at_ + choice.size())) continue;
      at_ += choice.size();
      return choice;
    }
    return {};
  }

  double of_type(Term term, bool is_truth) {
    if (term.is_truth != is_truth) {
      refuse(is_truth ? "`and`, `or` and `not` need comparisons" : "a comparison is used as a number");
    }
    return term.value;
  }

  Term junction(bool is_or) {
    const auto operand = [&] { return is_or ? junction(false) : comparison(); };
    const double decisive = is_or ? 1 : 0;
    Term left = operand();
    while (!take(is_or ? "or ||" : "and &&").empty()) {
      const double first = of_type(left, true);
      const double second = of_type(operand(), true);
      if (first != decisive && (second == decisive || !std::isnan(first))) left.value = second;
    }
    return left;
  }

  Term comparison() {
    bool is_negated = false;
    while (!take("not").empty()) is_negated = !is_negated;
    constexpr std::string_view signs = "<= >= == != < > = ≤ ≥";
    Term left = compared();
    Term result = left;
    // "0 < failed < 5" is a chain, as in mathematics.
    for (auto sign = take(signs); !sign.empty(); sign = take(signs)) {
      if (!result.is_truth) result = {1, true};
      const Term right = compared();
      const bool is_known = std::isfinite(of_type(left, false) + of_type(right, false));
      if (result.value != 0 && !is_known) result.value = not_known;
      if (is_known && !compares(sign, left.value, right.value)) result.value = 0;
      left = right;
    }
    return is_negated ? Term{1 - of_type(result, true), true} : result;
  }

  Term arithmetic(bool is_sum) {
    const auto operand = [&] { return is_sum ? arithmetic(false) : factor(); };
    const std::string_view signs = is_sum ? "+ -" : "* /";
    Term left = operand();
    for (auto sign = take(signs); !sign.empty(); sign = take(signs)) {
      of_type(left, false);
      const double right = of_type(operand(), false);
      if (sign == "+") left.value += right;
      if (sign == "-") left.value -= right;
      if (sign == "*") left.value *= right;
      if (sign == "/") left.value = right == 0 ? not_known : left.value / right;
    }
    return left;
  }

  /// One side of a comparison; its value is kept for the report unless it is a bare number.
  Term compared() {
    constexpr size_t most_readings = 4;
    const size_t begin = at_;
    const size_t uses_before = uses_;
    const bool follows_sign = begin > 0 && text_[begin - 1] != '(';
    const Term side = arithmetic(true);
    const bool is_compared = follows_sign || !text_.substr(at_).starts_with(')');
    if (uses_ != uses_before && !side.is_truth && std::isfinite(side.value) && is_compared &&
        outcome_.readings.size() < most_readings) {
      const std::string_view words = trim(text_.substr(begin, at_ - begin));
      outcome_.readings.push_back(fmt::format("{} is {}", shortened(words, 80), plain(side.value)));
    }
    return side;
  }

  Term factor() {
    constexpr size_t deepest = 64;
    if (++depth_ > deepest) refuse(fmt::format("it is nested above the limit of {} levels", deepest));
    Term term;
    if (!take("-").empty()) {
      term.value = -of_type(factor(), false);
    } else if (!take("(").empty()) {
      term = junction(true);
      if (take(")").empty()) expected("`)`");
    } else if (const auto function = take("wilson_low wilson_high"); !function.empty()) {
      term.value = bound(function == "wilson_low");
    } else {
      term.value = is_name_part(at_) && !is_digit(text_[at_]) ? count() : literal();
    }
    --depth_;
    return term;
  }

  double bound(bool is_low) {
    if (take("(").empty()) expected("`(`");
    const double hits = of_type(arithmetic(true), false);
    if (take(",").empty()) expected("`,` and the number of trials");
    const double trials = of_type(arithmetic(true), false);
    if (take(")").empty()) expected("`)`");
    const auto bounds = interval(Method::wilson, hits, trials);
    if (!bounds) return not_known;
    return is_low ? bounds->low : bounds->high;
  }

  double literal() {
    size_t end = at_;
    while (end < text_.size() && (is_digit(text_[end]) || text_[end] == '.')) ++end;
    const std::string digits(text_.substr(at_, end - at_));
    const auto value = read_plain(digits.starts_with('.') ? "0" + digits : digits);
    if (!value) {
      expected("a count or a number");
      return not_known;
    }
    at_ = end;
    return take("%").empty() ? *value : *value / 100;
  }

  /// A declared name may hold hyphens, so the longest one that fits wins over a subtraction.
  double count() {
    constexpr size_t longest_name = 200;
    std::string_view name;
    for (size_t end = at_; end - at_ < longest_name && (is_name_part(end) || text_.substr(end, 1) == "-");) {
      if (is_name_part(++end)) continue;
      const std::string_view candidate = text_.substr(at_, end - at_);
      if (name.empty() || values_->contains(candidate)) name = candidate;
    }
    const auto found = values_->find(name);
    if (found == values_->end()) {
      std::vector<std::string> known = {"wilson_low", "wilson_high"};
      for (const auto& entry : *values_) known.insert(known.end() - 2, entry.first);
      refuse(fmt::format("`{}` is not a declared count; {}", shortened(name, 60), suggest(name, known)));
      return not_known;
    }
    at_ += name.size();
    ++uses_;
    outcome_.names.emplace(name);
    return found->second;
  }

  std::string_view text_;
  const NamedCounts* values_;
  size_t at_ = 0;
  size_t depth_ = 0;
  size_t uses_ = 0;
  std::string fault_;
  Outcome outcome_;
};

}  // namespace

Result<Outcome> evaluate(std::string_view condition, const NamedCounts& values) {
  return ConditionReader(condition, values).read();
}

}  // namespace carry::read::derivations
