#include "app/cli/parse.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "carry/app/cli/help.hpp"
#include "carry/base/suggest.hpp"
#include "carry/base/text.hpp"
#include "carry/os/process.hpp"

namespace carry::cli {
namespace {

using Words = std::vector<std::string>;

const CLI::Option* add_to_parser(CLI::App& parser, const Option& option) {
  const std::string name(option.name);
  if (option.takes == Option::Takes::nothing) return parser.add_flag(name)->disable_flag_override();
  CLI::Option* added = parser.add_option(name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  return option.takes == Option::Takes::many ? added->expected(1, -1)->allow_extra_args() : added;
}

Error unknown_option(const std::string& word, const std::vector<Option>& options) {
  Words names;
  for (const auto& option : options) {
    if (option.name.starts_with("--")) names.emplace_back(option.name);
  }
  const std::string name = word.substr(0, word.find('='));
  const bool runs_a_program = std::ranges::find(options, "CMD", &Option::name) != options.end();
  return {fmt::format("unknown option {}; {}{}", name,
                      runs_a_program ? "if it is CMD's, put -- before CMD; otherwise, " : "",
                      suggest(name, names))};
}

Words as_typed(Words words) {
  for (auto& word : words) std::erase(word, '\0');
  return words;
}

// CLI11 reads the options. Positional words are left over, and so reach the command exactly as typed.
Result<Words> read_options(const std::vector<Option>& options, Words words, Arguments& arguments) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<std::pair<std::string, const CLI::Option*>> added = {
      {"--help", parser.add_flag("-h,--help")}, {"--version", parser.add_flag("--version")}};
  for (const auto& option : options) {
    if (!option.is_positional()) added.emplace_back(option.name, add_to_parser(parser, option));
  }
  // CLI11 would split the path "[a,b]" as a list. A NUL, which no argument can hold, hides its bracket.
  for (auto& word : words) {
    if (word.ends_with(']')) word += '\0';
  }
  std::reverse(words.begin(), words.end());
  try {
    parser.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string_view message = error.what();
    if (message.ends_with("missing")) return fail("{} needs a value", split(message, ':').front());
    if (message.ends_with("flag override")) return fail("--{} takes no value", split(message, ' ').front());
    return fail("{}", message);
  }
  for (const auto& [name, option] : added) {
    if (option->count() > 0) arguments.values[name] = as_typed(option->results());
  }
  Words rest = as_typed(parser.remaining());
  for (const auto& word : rest) {
    if (word.size() > 1 && word.starts_with('-')) return fail(unknown_option(word, options));
  }
  return rest;
}

Result<> assign_positionals(const std::vector<Option>& options, const Words& words, Arguments& arguments) {
  auto next = words.begin();
  for (const auto& option : options) {
    if (!option.is_positional() || next == words.end()) continue;
    const auto end = option.takes == Option::Takes::many ? words.end() : next + 1;
    arguments.values[std::string(option.name)].assign(next, end);
    next = end;
  }
  if (next != words.end()) return fail("unexpected argument '{}'", *next);
  return {};
}

// Then only -- tells them apart.
bool takes_words_and_program(const std::vector<Option>& options) {
  return std::ranges::count(options, "CMD", &Option::name) == 1 &&
         std::ranges::count_if(options, &Option::is_positional) > 1;
}

Result<> complete_option(const Option& option, Arguments& arguments) {
  if (!arguments.has(option.name) && !option.fallback.empty()) {
    arguments.values[std::string(option.name)] = {std::string(option.fallback)};
  }
  const std::string choices = join(option.choices, ", ");
  if (option.required && !arguments.has(option.name)) {
    return fail("{} is required{}", option_form(option), choices.empty() ? "" : ": one of " + choices);
  }
  for (const auto& value : arguments.many(option.name)) {
    if (!choices.empty() && std::ranges::find(option.choices, value) == option.choices.end()) {
      return fail("{} must be one of {}, not '{}'", option.name, choices, value);
    }
  }
  return {};
}

workspace::Place place_from(const Arguments& arguments) {
  workspace::Place place{.role = arguments.one("--role"), .at = arguments.one("--at")};
  // As in git, each -C starts from the one before.
  for (const auto& folder : arguments.many("-C")) {
    if (folder.empty()) continue;
    place.folder = folder.starts_with('/') || place.folder == "." ? folder : place.folder + "/" + folder;
  }
  if (!place.role) place.role = os::environment("CARRY_ROLE");
  if (place.role == "") place.role.reset();
  return place;
}

}  // namespace

std::optional<std::string> take_command_name(std::vector<std::string>& words) {
  for (size_t index = 0; index < words.size() && words[index] != "--"; ++index) {
    if (!words[index].starts_with('-')) {
      std::string name = std::move(words[index]);
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(index));
      return name;
    }
    if (std::ranges::find(common_options(), words[index], &Option::name) != common_options().end()) ++index;
  }
  return std::nullopt;
}

const Command* command_named(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

Result<Arguments> parse_arguments(const Command& command, std::vector<std::string> words) {
  std::vector<Option> options = command.options;
  options.insert(options.end(), common_options().begin(), common_options().end());
  const auto mark = std::find(words.begin(), words.end(), "--");
  Arguments arguments;
  auto positional = read_options(options, {words.begin(), mark}, arguments);
  if (!positional) return fail(positional.error());
  if (arguments.has("--help") || arguments.has("--version")) return arguments;
  if (takes_words_and_program(options)) {
    std::erase_if(options, [](const Option& option) { return option.name == "CMD"; });
    if (mark != words.end()) arguments.values["CMD"].assign(mark + 1, words.end());
  } else if (mark != words.end()) {
    positional->insert(positional->end(), mark + 1, words.end());
  }
  if (auto assigned = assign_positionals(options, *positional, arguments); !assigned) {
    return fail(assigned.error());
  }
  for (const auto& option : options) {
    if (auto completed = complete_option(option, arguments); !completed) return fail(completed.error());
  }
  arguments.place = place_from(arguments);
  return arguments;
}

}  // namespace carry::cli
