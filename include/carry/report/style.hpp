#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/claim.hpp"

// What every report for people shares.
namespace carry::report {

enum class Colour { none, bold, dim, red, yellow, green, blue };

/// Where and when a report is read.
struct Style {
  bool colour = false;
  size_t width = 120;  ///< Quoted lines are windowed to this many columns.
  int64_t now = 0;     ///< Seconds since the epoch.
  std::string folder;  ///< The reader's, from the root. Paths in locations and commands start there.

  std::string paint(Colour shade, std::string_view text) const;
  /// A path from the root as the reader would type it, without control codes.
  std::string path(std::string_view from_root) const;
};

Colour colour_of(check::Verdict verdict);

/// "5 minutes", "2 days".
std::string duration(int64_t seconds);
/// "just now", "2 days ago".
std::string age(int64_t then, int64_t now);

/// Arguments as one line that a POSIX shell reads back unchanged.
std::string shell_command(const std::vector<std::string>& arguments);

struct Column {
  std::string title;
  bool right_aligned = false;
};
/// Lines of aligned columns under their titles. Cells may be painted and may hold wide characters.
std::string table(const std::vector<Column>& columns, const std::vector<std::vector<std::string>>& rows,
                  const Style& style);

}  // namespace carry::report
