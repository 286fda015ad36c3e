#pragma once

#include <string>
#include <vector>

#include "carry/app/cli/command.hpp"

namespace carry::cli {

/// Takes the command's name out of the words, where options may precede it. Nothing if there is none.
std::optional<std::string> take_command_name(std::vector<std::string>& words);

/// Null if there is no such command.
const Command* command_named(std::string_view name);

/// Reads the words around a command's name. With --help or --version, nothing else is required.
Result<Arguments> parse_arguments(const Command& command, std::vector<std::string> words);

}  // namespace carry::cli
