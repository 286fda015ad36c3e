#include "app/packaging/generate.hpp"
#include "carry/app/cli/help.hpp"
#include "carry/base/text.hpp"
#include "carry/report/style.hpp"

namespace carry::packaging {
namespace {

using cli::Option;

// What a value can be completed from, in each shell.
struct Source {
  std::string bash;  ///< Arguments of compgen.
  std::string zsh;   ///< An action of _arguments.
  std::string fish;  ///< Arguments of complete.
};

Source source_of(const Option& option) {
  const std::string refs = "git for-each-ref --format=\"%(refname:short)\" 2>/dev/null";
  const std::string_view name = option.is_positional() ? option.name : option.value_name;
  if (!option.choices.empty()) {
    const std::string words = join(option.choices, " ");
    return {"-W '" + words + "'", "(" + words + ")", "-a '" + words + "'"};
  }
  if (is_one_of(name, "NOTE PATH FILE")) return {"-f", "_files", "-F"};
  if (name == "DIR") return {"-d", "_files -/", "-a '(__fish_complete_directories)'"};
  if (name == "CMD") return {"-c", "_command_names -e", "-a '(__fish_complete_command)'"};
  if (name == "REV") {
    return {"-W \"HEAD $(" + refs + ")\"", "{compadd HEAD $(" + replace_all(refs, ":", "\\:") + ")}",
            "-a 'HEAD (" + refs + ")'"};
  }
  return {"-W ''", " ", ""};
}

std::vector<Option> with_common_options(std::vector<Option> options) {
  options.insert(options.end(), cli::common_options().begin(), cli::common_options().end());
  options.push_back({.name = "--help", .help = "Show help"});
  return options;
}

std::vector<Option> program_options() {
  return with_common_options({{.name = "--version", .help = "Show the version"}});
}

std::string single_quoted(std::string text) {
  return report::shell_command({std::move(text)});
}

// The patterns are matched against "COMMAND PREVIOUS CURRENT".
std::string bash_cases(std::string_view command, const std::vector<Option>& options, std::string positional) {
  const auto branch = [&](std::string_view rest, std::string_view arguments) {
    return fmt::format("    '{} '{}) _carry_offer {} ;;\n", command, rest, arguments);
  };
  std::string text;
  std::vector<std::string> names;
  for (const auto& option : options) {
    if (option.is_positional()) {
      positional = source_of(option).bash;
      continue;
    }
    names.emplace_back(option.name);
    if (option.takes != Option::Takes::nothing) {
      text += branch(fmt::format("'{} '*", option.name), source_of(option).bash);
    }
  }
  return text + branch("*' -'*", "-W '" + join(names, " ") + "'") + branch("*", positional);
}

std::string zsh_specs(const std::vector<Option>& options) {
  std::string text;
  for (const auto& option : options) {
    std::string spec = option.takes == Option::Takes::many ? "*" : "";
    if (!option.is_positional()) {
      spec += option.name;
      if (option.takes != Option::Takes::nothing && option.name.starts_with("--")) spec += "=";
      spec += "[" + replace_all(replace_all(option.help, "]", "\\]"), ":", "\\:") + "]";
    }
    if (option.takes != Option::Takes::nothing) {
      spec += fmt::format(":{}:{}", option.is_positional() ? option.name : option.value_name,
                          source_of(option).zsh);
    }
    text += " \\\n      " + single_quoted(spec);
  }
  return text;
}

std::string fish_lines(std::string_view condition, const std::vector<Option>& options) {
  std::string text;
  for (const auto& option : options) {
    text += fmt::format("complete -c carry -n '{}'", condition);
    if (!option.is_positional()) {
      const bool is_long = option.name.starts_with("--");
      text += fmt::format(" {} {} -d {}", is_long ? "-l" : "-s", option.name.substr(is_long ? 2 : 1),
                          single_quoted(std::string(option.help)));
    }
    if (option.takes != Option::Takes::nothing) {
      const std::string source = source_of(option).fish;
      if (!option.is_positional()) text += source == "-F" ? " -r" : " -x";
      text += " " + source;
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string bash_completion() {
  std::string cases;
  std::vector<std::string> names;
  for (const auto& command : cli::commands()) {
    names.emplace_back(command.name);
    cases += bash_cases(command.name, with_common_options(command.options), "-W ''");
  }
  cases += bash_cases("", program_options(), "-W '" + join(names, " ") + "'");
  return R"(# shellcheck shell=bash
_carry_offer() {
  local word
  if [[ $1 == -[fd] ]]; then compopt -o filenames 2>/dev/null; fi
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "$@" -- "$current")
}

_carry() {
  local index command='' current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  # Bash makes three words of --name=value.
  if [[ $current == = ]]; then current=''; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  for ((index = 1; index < COMP_CWORD; index++)); do
    case ${COMP_WORDS[index - 1]},${COMP_WORDS[index]} in
      -C,* | --role,* | =,* | *,-*) ;;
      *) command=${COMP_WORDS[index]} && break ;;
    esac
  done
  COMPREPLY=()
  case "$command $previous $current" in
)" + cases +
         "  esac\n}\n\ncomplete -F _carry carry\n";
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const auto& command : cli::commands()) {
    names += "  " + single_quoted(fmt::format("{}:{}", command.name, command.summary)) + '\n';
    cases += fmt::format("    {}) _arguments -S{} ;;\n", command.name,
                         zsh_specs(with_common_options(command.options)));
  }
  return fmt::format(R"(#compdef carry
local curcontext=$curcontext state state_descr line
local -A opt_args
local -a subcommands=(
{})

_arguments -C{} '1:command:->command' '*::argument:->argument' && return
case $state in
  command) _describe command subcommands ;;
  argument) case $words[1] in
{}  esac ;;
esac
)",
                     names, zsh_specs(program_options()), cases);
}

std::string fish_completion() {
  std::string names;
  for (const auto& command : cli::commands()) names.append(" ").append(command.name);
  const std::string before_command = "not __fish_seen_subcommand_from" + names;
  std::string text = "complete -c carry -f\n" + fish_lines(before_command, program_options());
  for (const auto& command : cli::commands()) {
    text += fmt::format("complete -c carry -n '{}' -a {} -d {}\n", before_command, command.name,
                        single_quoted(std::string(command.summary)));
    text += fish_lines(fmt::format("__fish_seen_subcommand_from {}", command.name),
                       with_common_options(command.options));
  }
  return text;
}

}  // namespace carry::packaging
