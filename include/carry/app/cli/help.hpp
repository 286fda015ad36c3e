#pragma once

#include <string>

#include "carry/app/cli/command.hpp"

namespace carry::cli {

inline constexpr std::string_view program_summary = "Checks an agent's handoff note against git";
inline constexpr std::string_view exit_status_help =
    "0 nothing flagged, 1 flagged or refused, 2 could not run. carry hook always exits 0.";

std::string_view program_version();

/// "--format FORMAT", "NOTE...".
std::string option_form(const Option& option);
/// Its help, with its choices and its default.
std::string option_help(const Option& option);
/// "[OPTIONS] [NOTE...]".
std::string synopsis(const Command& command);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace carry::cli
