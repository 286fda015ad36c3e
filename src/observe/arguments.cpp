// A command's arguments as they are recorded. Hiding a harmless one costs little, so this goes by an option's
// name whatever its value looks like.
#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/observe/runs.hpp"
#include "carry/text/credentials.hpp"

namespace carry::observe {
namespace {

constexpr std::string_view hidden = "[credential]";

bool names_a_secret(std::string_view name) {
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  return !contains(name, " ") &&
         std::ranges::any_of(split("password passwd passphrase pass pwd token secret key auth authorization "
                                   "credential credentials cookie",
                                   ' '),
                             [&](std::string_view ending) { return letters.ends_with(ending); });
}

// The short option by which a program takes a password.
std::string_view password_option_of(std::string_view word) {
  const std::string_view program = file_name(word);
  if (program.starts_with("mysql") || is_one_of(program, "mariadb sshpass mongo mongosh login")) return "-p";
  if (is_one_of(program, "redis-cli valkey-cli")) return "-a";
  return program == "sqlcmd" ? "-P" : "";
}

/// Where a word's secret part starts, given the word before it; npos if it has none.
size_t start_of_secret(std::string_view word, std::string_view before, std::string_view password_option) {
  constexpr size_t none = std::string_view::npos;
  const bool is_value = !word.starts_with('-') && before.starts_with('-') && !contains(before, "=");
  if (is_value && (names_a_secret(before) || before == password_option)) return 0;
  if (is_value && is_one_of(before, "-u --user") && contains(word, ":")) return word.find(':') + 1;
  if (word.starts_with("--user=") && contains(word, ":")) return word.find(':') + 1;
  if (is_one_of(before, "Bearer Basic") || (before.ends_with(':') && names_a_secret(before))) return 0;
  if (!password_option.empty() && word.starts_with(password_option)) return password_option.size();
  if (const size_t sign = word.find(": "); sign != none && names_a_secret(word.substr(0, sign)))
    return sign + 2;
  for (size_t sign = word.find('='); sign != none; sign = word.find('=', sign + 1)) {
    if (names_a_secret(word.substr(0, sign))) return sign + 1;
  }
  return none;
}

}  // namespace

std::vector<std::string> arguments_without_credentials(std::vector<std::string> arguments) {
  std::string before;
  std::string_view password_option;
  for (std::string& word : arguments) {
    const std::string typed = word;
    if (const size_t start = start_of_secret(word, before, password_option); start < word.size()) {
      word = word.substr(0, start).append(hidden);
    } else if (contains(word, " ")) {  // it may be a line for a shell
      const auto inner = split(typed, ' ');
      word = join(arguments_without_credentials({inner.begin(), inner.end()}), " ");
    }
    word = without_credentials(word);
    if (const auto option = password_option_of(typed); !option.empty()) password_option = option;
    before = typed;
  }
  return arguments;
}

std::string command_line(const std::vector<std::string>& arguments) {
  std::vector<std::string> words(arguments.size());
  std::ranges::transform(arguments, words.begin(), shell_word);
  return join(words, " ");
}

}  // namespace carry::observe
