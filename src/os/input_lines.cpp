#include "carry/os/input_lines.hpp"

#include <fcntl.h>
#include <poll.h>

#include <string>
#include <utility>

#include "os/spawn.hpp"

namespace carry::os {

void read_input_lines(size_t most_bytes, const std::function<bool(std::string_view line)>& take) {
  Descriptor input(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
  std::string line;
  while (input) {
    pollfd ready{input.get(), POLLIN, 0};  // the caller may have left it non-blocking
    if (::poll(&ready, 1, -1) <= 0) continue;
    for (const char c : read_some(input)) {
      if (c != '\n' && line.size() < most_bytes) line += c;
      if (c == '\n' && !take(std::exchange(line, {}))) return;
    }
  }
  if (!line.empty()) take(line);
}

}  // namespace carry::os
