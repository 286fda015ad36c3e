#include "carry/read/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "carry/base/text.hpp"

namespace carry::read {
namespace {

constexpr size_t most_digits = 15;
constexpr double rounding_error = 1e-9;

size_t digits_at(std::string_view text, size_t offset) {
  size_t end = offset;
  while (end < text.size() && end - offset <= most_digits && is_digit(text[end])) ++end;
  return end - offset;
}

/// The separator at `offset`, if exactly three digits follow it.
std::string_view thousands_mark(std::string_view text, size_t offset, bool decimal_comma) {
  for (const std::string_view mark : {",", ".", " ", "'", "\u00A0", "\u202F", "\u2009"}) {
    if (!text.substr(offset).starts_with(mark) || digits_at(text, offset + mark.size()) != 3) continue;
    if (!decimal_comma && (mark == "." || mark == " ")) continue;
    // In any language "12,345%" and "1.234 %" have decimals.
    if (trim(text.substr(offset + mark.size() + 3, 2)).starts_with('%')) continue;
    return mark;
  }
  return {};
}

}  // namespace

double Number::step() const {
  return scale * std::pow(10.0, -decimals);
}

bool Number::is_whole() const {
  return decimals == 0 || scale > 1;
}

std::optional<Number> read_number(std::string_view text, size_t offset, bool decimal_comma) {
  const size_t leading = digits_at(text, offset);
  if (leading == 0 || (leading > 1 && text[offset] == '0')) return std::nullopt;
  Number number{.point = decimal_comma ? ',' : '.'};
  std::string digits(text.substr(offset, leading));
  size_t end = offset + leading;
  while (leading <= 3 && text[offset] != '0' && digits.size() <= most_digits) {
    const std::string_view mark = thousands_mark(text, end, decimal_comma);
    if (mark.empty() || (!number.group.empty() && mark != number.group)) break;
    number.group = mark;
    digits += text.substr(end + mark.size(), 3);
    end += mark.size() + 3;
  }
  const auto has_point = [&] {
    return end + 1 < text.size() && (text[end] == '.' || text[end] == ',') && is_digit(text[end + 1]);
  };
  if (has_point()) {
    const size_t decimals = digits_at(text, end + 1);
    number.point = text[end];
    number.decimals = static_cast<int>(decimals);
    digits += text.substr(end + 1, decimals);
    end += 1 + decimals;
  }
  if (digits.size() > most_digits || (has_point() && text[end] == number.point)) return std::nullopt;
  if (end < text.size() && (text[end] == 'k' || text[end] == 'K') &&
      (end + 1 == text.size() || !is_alphanumeric(text[end + 1]))) {
    number.scale = 1000;
    ++end;
  }
  number.value = std::stod(digits) * number.scale / std::pow(10.0, number.decimals);
  number.span = {offset, end};
  return number;
}

bool rounds_to(double exact, const Number& number) {
  return std::abs(exact - number.value) <= number.step() / 2 + rounding_error;
}

bool reads_as(double exact, const Number& number) {
  return rounds_to(exact, number) ||
         (exact > number.value && exact < number.value + number.step() - rounding_error);
}

std::string written_like(double value, const Number& style) {
  const double scaled = std::abs(value) / style.scale;
  int decimals = style.decimals;
  if (std::abs(scaled - std::round(scaled)) > rounding_error) {
    constexpr int most_decimals = 12;
    decimals =
        std::max(decimals, std::min(most_decimals, 1 - static_cast<int>(std::floor(std::log10(scaled)))));
  }
  // Halves go up, as people round them.
  std::string text = fmt::format("{:.{}f}", scaled + rounding_error, decimals);
  size_t point = std::min(text.find('.'), text.size());
  if (point < text.size()) text[point] = style.point;
  for (; !style.group.empty() && point > 3; point -= 3) text.insert(point - 3, style.group);
  return fmt::format("{}{}{}", value < 0 ? "-" : "", text, style.scale > 1 ? "k" : "");
}

std::string plain(double value) {
  return written_like(value, {});
}

std::optional<double> read_plain(std::string_view text) {
  const auto number = read_number(text, 0, false);
  if (!number || number->span.end != text.size()) return std::nullopt;
  return number->value;
}

}  // namespace carry::read
