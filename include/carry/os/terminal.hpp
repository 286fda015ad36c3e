#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace carry::os {

enum class Stream { input, output, error };

bool is_terminal(Stream stream);
/// On a terminal that is not dumb, or under CLICOLOR_FORCE; never under NO_COLOR.
bool wants_colour(Stream stream);
/// In columns; nothing if the stream is no terminal.
std::optional<size_t> terminal_width(Stream stream);

/// The next line typed at the terminal that is standard input; empty at its end.
std::string read_terminal_line();

}  // namespace carry::os
