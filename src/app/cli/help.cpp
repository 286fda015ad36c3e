#include "carry/app/cli/help.hpp"

#include <algorithm>

#include "carry/base/text.hpp"

namespace carry::cli {
namespace {

using HelpRows = std::vector<std::pair<std::string, std::string>>;

// Two columns, the second wrapped at 80.
std::string help_section(std::string_view title, const HelpRows& rows) {
  constexpr size_t page_width = 80;
  size_t indent = 0;
  for (const auto& row : rows) indent = std::max(indent, row.first.size() + 3);
  std::string text = rows.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const auto& [name, help] : rows) {
    std::string line = fmt::format("  {:{}}", name, indent - 2);
    for (const auto word : split(help, ' ')) {
      if (line.size() > indent && line.size() + word.size() >= page_width) {
        text += line + '\n';
        line.assign(indent, ' ');
      }
      line.append(" ").append(word);
    }
    text += line + '\n';
  }
  return text;
}

HelpRows option_rows(std::vector<Option> options) {
  options.insert(options.end(), common_options().begin(), common_options().end());
  HelpRows rows;
  for (const auto& option : options) rows.emplace_back(option_form(option), option_help(option));
  rows.emplace_back("-h, --help", "Show this help");
  return rows;
}

}  // namespace

std::string_view program_version() {
  return CARRY_VERSION;
}

std::string option_form(const Option& option) {
  std::string form(option.name);
  if (!option.is_positional() && option.takes != Option::Takes::nothing) {
    form.append(" ").append(option.value_name.empty() ? "VALUE" : option.value_name);
  }
  return option.takes == Option::Takes::many ? form + "..." : form;
}

std::string option_help(const Option& option) {
  std::string help(option.help);
  if (!option.choices.empty()) help += ": " + join(option.choices, ", ");
  if (!option.fallback.empty()) help += fmt::format(" (default: {})", option.fallback);
  return help;
}

std::string synopsis(const Command& command) {
  std::string required = "[OPTIONS]";
  std::string positional;
  for (const auto& option : command.options) {
    const std::string form = option_form(option);
    if (option.is_positional()) {
      if (option.name == "CMD") positional += " --";
      positional += option.required ? " " + form : " [" + form + "]";
    } else if (option.required) {
      required += " " + form;
    }
  }
  return required + positional;
}

std::string program_help() {
  HelpRows names;
  for (const auto& command : commands()) names.emplace_back(command.name, command.summary);
  HelpRows options = option_rows({});
  options.emplace_back("--version", "Show the version");
  return fmt::format(
      "{}.\n\nUsage: carry COMMAND [OPTIONS]\n{}{}{}\nStart with `carry check`. "
      "`carry COMMAND --help` describes a command.\n",
      program_summary, help_section("Commands", names), help_section("Options", options),
      help_section("Exit status", {{"", std::string(exit_status_help)}}));
}

std::string command_help(const Command& command) {
  return fmt::format("{}.\n\nUsage: carry {} {}\n{}", command.summary, command.name, synopsis(command),
                     help_section("Options", option_rows(command.options)));
}

}  // namespace carry::cli
