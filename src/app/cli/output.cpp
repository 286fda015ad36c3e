#include "carry/app/cli/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "carry/base/text.hpp"
#include "carry/os/clock.hpp"

namespace carry::cli {
namespace {

int& first_output_failure() {
  static int cause = 0;
  return cause;
}

bool write_to(std::FILE* stream, std::string_view text) {
  return text.empty() ||
         (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0);
}

}  // namespace

void print(std::string_view text) {
  if (!write_to(stdout, text) && first_output_failure() == 0) first_output_failure() = errno;
}

void print_line(std::string_view line) {
  print(std::string(line) + '\n');
}

void print_aside(std::string_view text) {
  write_to(stderr, text);
}

void print_error(std::string_view message) {
  print_aside("carry: " + printable(trim(message)) + '\n');
}

int output_failure() {
  return first_output_failure();
}

report::Style style_for(std::string_view folder, os::Stream stream) {
  constexpr size_t narrowest = 40;
  report::Style style{.colour = os::wants_colour(stream), .now = os::now(), .folder = std::string(folder)};
  style.width = std::max(os::terminal_width(stream).value_or(style.width), narrowest);
  return style;
}

}  // namespace carry::cli
