#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Fits the status board and the census to a terminal's usual width.
namespace carry::brief {

inline constexpr size_t screen_columns = 80;
/// What the other columns leave for a role's name.
inline constexpr size_t role_columns = 20;

/// Printable text of at most that many columns, ended with "…" where it was cut.
std::string fitted(std::string_view text, size_t columns);
/// Printable lines that fit the screen, with `first_indent` before the first and `indent` before the rest.
std::string wrapped(std::string_view text, std::string_view first_indent, std::string_view indent);
/// "40 s", "4 min", "3 h", "12 d".
std::string short_duration(int64_t seconds);

}  // namespace carry::brief
