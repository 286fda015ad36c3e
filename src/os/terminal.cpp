#include "carry/os/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include "carry/os/process.hpp"

namespace carry::os {
namespace {

int descriptor_of(Stream stream) {
  if (stream == Stream::input) return STDIN_FILENO;
  return stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
}

}  // namespace

bool is_terminal(Stream stream) {
  return ::isatty(descriptor_of(stream)) == 1;
}

bool wants_colour(Stream stream) {
  if (!environment("NO_COLOR").value_or("").empty()) return false;
  const std::string forced = environment("CLICOLOR_FORCE").value_or("");
  if (!forced.empty() && forced != "0") return true;
  return is_terminal(stream) && environment("TERM") != "dumb";
}

std::optional<size_t> terminal_width(Stream stream) {
  winsize size{};
  if (::ioctl(descriptor_of(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

std::string read_terminal_line() {
  std::string line;
  for (char c = 0; ::read(STDIN_FILENO, &c, 1) == 1 && c != '\n';) line += c;
  return line;
}

}  // namespace carry::os
