#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/base/span.hpp"

namespace carry::read {

/// A number with the way that it was written.
struct Number {
  double value = 0;
  Span span;         ///< Its digits or words, with a "k" but without sign or unit.
  int decimals = 0;  ///< Digits after the point.
  char point = '.';
  std::string group;  ///< What separates its thousands; empty if nothing does.
  double scale = 1;   ///< 1000 for "12k".

  /// What its last written digit is worth.
  double step() const;
  bool is_whole() const;
};

/// The number whose first digit is at `offset`: 1037, 1,037, 1 037, 9.6, 9,6, 12k. With `decimal_comma`,
/// as in German, 1.037 is a thousand and more. Nothing for 1.4.0 and 007.
std::optional<Number> read_number(std::string_view text, size_t offset, bool decimal_comma);

/// Whether `exact`, rounded or cut off at the number's last digit, reads as the number does.
bool reads_as(double exact, const Number& number);
bool rounds_to(double exact, const Number& number);

/// A value in the style of another number, with at least two significant digits unless it is whole.
std::string written_like(double value, const Number& style);
/// The same with a decimal point and no separators, for messages and scripts.
std::string plain(double value);
/// The reverse of `plain`.
std::optional<double> read_plain(std::string_view text);

}  // namespace carry::read
