#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/project/sources.hpp"

namespace carry::project {

/// A number, string or truth value.
struct Constant {
  std::string text;  ///< Without quotes.
  std::optional<double> number;

  /// 3, 3.0 and "3" are alike, and so are True and true.
  bool operator==(const Constant& other) const;
};

/// The constant at the start of some code, if it is the whole expression: `30_000;`, `"fast",`, `60 * 60`.
/// A bare word is a string only where `words_are_strings`.
std::optional<Constant> read_constant(std::string_view code, bool words_are_strings);

/// What a file gives to a name: by assignment, as a key, as a macro, or as the default of a variable of
/// the environment. Nothing stands for an expression that is no constant.
std::vector<std::optional<Constant>> assignments(const SourceFile& file, std::string_view name);

/// Whether one of the values is the claimed one. A number with a unit may be kept in another: 30 s as 30000,
/// 5 MB as 5242880, 20% as 0.2.
bool gives(const std::vector<std::optional<Constant>>& values, const Constant& claimed, bool has_unit);

struct NumberAssigned {
  std::string_view name;
  std::string_view value;

  auto operator<=>(const NumberAssigned&) const = default;
};

/// The lines of any language that give a name a number, sorted and without repeats.
std::vector<NumberAssigned> numbers_assigned(std::string_view text);
/// Whether a line that gave a name a number is gone. It is much quicker than comparing the numbers.
bool changes_a_number(const ChangedFile& file);

}  // namespace carry::project
