#pragma once

#include <string>

// The man page and the shell completions, made from the table of commands so that they cannot drift from it.
namespace carry::packaging {

std::string man_page();
std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace carry::packaging
