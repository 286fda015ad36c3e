#include <algorithm>
#include <cmath>
#include <numeric>

#include "carry/base/text.hpp"
#include "carry/read/derivation.hpp"

namespace carry::read::derivations {
namespace {

std::optional<Values> bounds(const Derivation& derivation, double hits, double trials, const Figure& figure) {
  const auto found = interval(derivation.method, hits, trials, derivation.level);
  if (!found) return std::nullopt;
  if (derivation.formula == Formula::low_bound) return Values{found->low};
  if (derivation.formula == Formula::high_bound) return Values{found->high};
  if (figure.form != Form::margin) return Values{found->low, found->high};
  if (derivation.method != Method::normal)
    return Values{(found->low + found->high) / 2, (found->high - found->low) / 2};
  const double share = hits / trials;
  return Values{share, std::max(found->high - share, share - found->low)};
}

std::optional<Values> proportion(const Derivation& derivation, double part, double whole,
                                 const Figure& figure) {
  if (whole <= 0 || part > whole) return std::nullopt;
  if (derivation.of_rest) part = whole - part;
  const bool is_share = derivation.formula == Formula::share || derivation.formula == Formula::share_of_sum;
  auto values = is_share ? Values{part / whole} : bounds(derivation, part, whole, figure);
  if (values && figure.is_percent()) values = Values{(*values)[0] * 100, (*values)[1] * 100};
  return values;
}

bool matches_number(double exact, const Number& number, bool is_rough, bool is_strict) {
  constexpr double round_step = 5;
  constexpr double least_leeway = 0.02;
  // "About 20%" may stand for 18%.
  if (is_rough && number.decimals == 0 && number.value >= 2 * round_step &&
      std::fmod(number.value, round_step) == 0) {
    return std::abs(exact - number.value) <= std::max(round_step / 2, number.value * least_leeway);
  }
  return is_strict ? rounds_to(exact, number) : reads_as(exact, number);
}

}  // namespace

std::optional<Values> compute(const Derivation& derivation, const std::vector<double>& inputs,
                              const Site& site) {
  const double first = inputs.at(0);
  const double second = inputs.at(1);
  const double sum = std::accumulate(inputs.begin(), inputs.end(), 0.0);
  switch (derivation.formula) {
    case Formula::share:
    case Formula::interval:
    case Formula::low_bound:
    case Formula::high_bound:
      return proportion(derivation, first, second, *site.figure);
    case Formula::share_of_sum:
      return proportion(derivation, first, sum, *site.figure);
    case Formula::change:
      if (first == 0) return std::nullopt;
      return Values{(derivation.of_rest ? first - second : second - first) / first * 100};
    case Formula::difference:
      return Values{first - (sum - first)};
    case Formula::sum:
      return Values{sum};
    case Formula::mean:
      return Values{sum / static_cast<double>(inputs.size())};
    case Formula::quotient:
      if (second == 0) return std::nullopt;
      return Values{site.figure->form == Form::ratio ? std::round(first / second) : first / second};
    case Formula::product:
      return Values{first * second};
    case Formula::largest:
      return Values{first >= *std::ranges::max_element(inputs) ? 1.0 : 0.0};
    case Formula::smallest:
      return Values{first <= *std::ranges::min_element(inputs) ? 1.0 : 0.0};
  }
  return std::nullopt;
}

std::vector<double> written_inputs(const Derivation& derivation, const Sheet& sheet) {
  std::vector<double> values;
  values.reserve(derivation.inputs.size());
  for (const Input& input : derivation.inputs) values.push_back(sheet[input.figure].number(input.part).value);
  return values;
}

bool reproduces(const Values& values, const Site& site, bool is_strict) {
  if (site.figure == nullptr) return values[0] == 1;
  const Figure& figure = *site.figure;
  if (figure.form == Form::ratio) return values[0] == figure.number(site.part).value;
  const bool is_rough = figure.slack == Slack::about && figure.form == Form::single;
  if (!matches_number(values[0], figure.first, is_rough, is_strict)) return false;
  if (figure.form == Form::single) return true;
  const bool is_rounded_up =
      !is_strict && values[1] < figure.second.value && values[1] > figure.second.value - figure.second.step();
  return is_rounded_up || matches_number(values[1], figure.second, false, is_strict);
}

std::string inputs_in_words(const Derivation& derivation, const std::vector<double>& inputs) {
  constexpr size_t most_bytes = 100;
  std::vector<std::string> numbers;
  for (size_t i = 0; i < std::min(inputs.size(), most_bytes); ++i) numbers.push_back(plain(inputs[i]));
  const auto joined = [&](std::string_view sign) { return shortened(join(numbers, sign), most_bytes); };
  switch (derivation.formula) {
    case Formula::share_of_sum:
      return fmt::format("{} of {}", numbers[0], joined(" + "));
    case Formula::change:
      return joined(" to ");
    case Formula::difference:
      return joined(" − ");
    case Formula::sum:
      return joined(" + ");
    case Formula::mean:
      return "the mean of " + joined(", ");
    case Formula::quotient:
      return joined(" / ");
    case Formula::product:
      return joined(" × ");
    case Formula::largest:
    case Formula::smallest: {
      const std::string first = numbers.front();
      numbers.erase(numbers.begin());
      return fmt::format("{} against {}", first, joined(", "));
    }
    default:
      return joined(" of ");
  }
}

std::string rewritten(const Figure& figure, const Values& values, const Note& note) {
  std::string text;
  size_t at = figure.span.begin;
  for (size_t part = 0; part < (figure.form == Form::single ? 1U : 2U); ++part) {
    const Number& number = figure.number(part);
    text.append(note.text_of({at, number.span.begin})).append(written_like(values.at(part), number));
    at = number.span.end;
  }
  return text.append(note.text_of({at, figure.span.end}));
}

}  // namespace carry::read::derivations
