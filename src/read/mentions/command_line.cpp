#include "carry/read/command_line.hpp"

#include <algorithm>
#include <span>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/read/code_words.hpp"

namespace carry::read {
namespace {

using Needs = Invocation::Needs;
using ShellWords = std::span<const std::string_view>;

constexpr std::string_view package_manager_commands =
    "add install i ci remove rm uninstall update up upgrade link unlink init create exec dlx x why list ls "
    "outdated "
    "audit publish pack version config cache store info view login prune rebuild import patch approve-builds "
    "workspace workspaces set dedupe global env setup deploy pm";

bool is_plain_argument(std::string_view word, std::string_view also) {
  return !word.empty() && word.front() != '-' && !word.ends_with(':') && !word.ends_with('-') &&
         !contains(word, "..") && std::ranges::all_of(word, [&](char c) {
           return is_alphanumeric(c) || also.find(c) != std::string::npos;
         });
}

bool is_task_name(std::string_view word) {
  return is_plain_argument(word, "_-:.") && is_letter(word.front());
}

bool is_script_path(std::string_view word) {
  return is_plain_argument(word, "_-./\\") &&
         is_one_of(extension(word), "sh bash zsh py js mjs cjs ts mts rb pl php ps1 bat cmd lua R exs");
}

std::string entered(const std::string& folder, std::string_view step) {
  const auto next = normal_path(join_path(folder, step));
  return folder != "?" && next && step.find_first_of("~$<\"':\\") == std::string::npos &&
                 !step.starts_with('/')
             ? *next
             : "?";
}

/// Drops what comes before the program: a prompt, variables, and wrappers such as `uv run`.
ShellWords without_prefixes(ShellWords words) {
  while (!words.empty()) {
    const std::string_view first = words.front();
    if (words.size() > 2 && is_one_of(first, "uv poetry pipenv pdm bundle") &&
        is_one_of(words[1], "run exec")) {
      words = words.subspan(2);
    } else if (is_one_of(first, "$ > % sudo time nohup env exec npx bunx") || contains(first, "=")) {
      words = words.subspan(1);
    } else {
      break;
    }
  }
  return words;
}

class CommandReader {
 public:
  CommandReader(std::string_view line, ShellWords words, const std::string& folder)
      : line_(line), program_(words.front()), rest_(words.subspan(1)), folder_(folder) {}

  std::optional<Invocation> read() {
    if (is_one_of(program_, "npm pnpm yarn bun")) return package_script();
    if (is_one_of(program_, "make just task poe")) return task(program_);
    if (is_one_of(program_, "deno composer pixi") && take("task run run-script")) {
      return is_script_path(next_operand()) ? found(Needs::script, next_operand())
                                            : task(program_, program_ == "pixi");
    }
    if (program_ == "cargo") return after_option("--bin -p --package --example", Needs::crate);
    if (is_one_of(file_name(program_), "python python3 py")) {
      const ShellWords options = rest_.first(std::min<size_t>(3, rest_.size()));
      const bool runs_module =
          std::ranges::find(options, "-m") != options.end() && options.front().starts_with('-');
      return runs_module ? after_option("-m", Needs::module) : script();
    }
    if (is_one_of(program_,
                  "bash sh zsh source node tsx ts-node ruby perl php pwsh powershell Rscript pytest"))
      return script();
    const bool is_local = program_.starts_with("./") || program_.starts_with(".\\");
    if (is_local && is_plain_argument(program_, "_-./\\") &&
        (extension(program_).empty() || is_script_path(program_))) {
      return found(Needs::script, program_);
    }
    if (is_script_path(program_) && !rest_.empty() && rest_.front().starts_with("--"))
      return found(Needs::script, program_);
    return is_task_name(program_) && !rest_.empty() && is_task_name(rest_.front())
               ? found(Needs::subcommand, rest_.front())
               : std::nullopt;
  }

  /// After `read`: the next of "make lint test".
  std::optional<Invocation> further_target() {
    if (program_ != "make" || rest_.empty()) return std::nullopt;
    rest_ = rest_.subspan(1);
    // In a fence, words of explanation may follow a command, so a later target need not exist.
    auto next = task(program_, true);
    if (next) next->span.begin = next->span.end - next->target.size();
    return next;
  }

 private:
  bool take(std::string_view words) {
    if (!is_one_of(next_operand(), words)) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  /// Skips options, noting those that change the folder.
  std::string_view next_operand() {
    while (!rest_.empty() && (rest_.front().starts_with('-') || contains(rest_.front(), "="))) {
      const std::string_view word = rest_.front();
      const bool is_short = program_ == "make" && word.starts_with('-') && !word.starts_with("--");
      const std::string_view option = word.substr(0, is_short ? 2 : word.find('='));
      const bool is_joined = option.size() < word.size();
      const bool sets_folder = is_one_of(option, "-C --prefix --dir --cwd --directory --working-directory") ||
                               (option == "-d" && is_one_of(program_, "just task"));
      const bool takes_value = !is_joined && rest_.size() > 1 && (sets_folder || has_value(option, rest_[1]));
      if (sets_folder && (is_joined || takes_value))
        folder_ = entered(folder_, is_joined ? word.substr(option.size() + (is_short ? 0 : 1)) : rest_[1]);
      if (is_one_of(option, "-f --file --makefile --justfile -t --taskfile --config -g --global"))
        folder_ = "?";
      // An option that is not known here may take the next word, or run a task of somewhere else.
      const bool is_understood =
          !word.starts_with('-') || takes_value ||
          (is_joined && (!is_short || sets_folder || option == "-j")) ||
          is_one_of(option, "-s -k -n -B -j -q --silent --quiet --keep-going --dry-run");
      has_unknown_option_ = has_unknown_option_ || !is_understood;
      rest_ = rest_.subspan(takes_value ? 2 : 1);
    }
    return rest_.empty() ? std::string_view{} : rest_.front();
  }

  bool has_value(std::string_view option, std::string_view next) const {
    if (program_ == "make") {
      return is_one_of(option,
                       "-f -o -W -I -E --file --makefile --old-file --assume-old --what-if --new-file "
                       "--assume-new --include-dir --eval") ||
             (is_one_of(option, "-j -l --jobs --load-average") && is_digit(next.front()));
    }
    return is_one_of(option,
                     "--filter -F --workspace -f --file --justfile --taskfile --config --require --import") ||
           (option == "-w" && program_ == "npm") || (option == "-r" && program_ != "pnpm") ||
           (option == "-t" && program_ == "task") ||
           (is_one_of(option, "-e --environment") && program_ == "pixi");
  }

  std::optional<Invocation> found(Needs needs, std::string_view target, bool is_implied = false) const {
    const auto offset = [&](std::string_view word) {
      return static_cast<size_t>(word.data() - line_.data());
    };
    return Invocation{needs,
                      "",
                      std::string(program_),
                      std::string(target),
                      {offset(program_), offset(target) + target.size()},
                      folder_,
                      is_implied};
  }

  std::optional<Invocation> task(std::string_view runner, bool is_implied = false) {
    const std::string_view name = next_operand();
    auto invocation =
        is_task_name(name) ? found(Needs::task, name, is_implied || has_unknown_option_) : std::nullopt;
    if (invocation) invocation->runner = runner;
    return invocation;
  }

  std::optional<Invocation> package_script() {
    const bool is_explicit = take("run run-script");
    const std::string_view name = next_operand();
    if (program_ == "bun" && is_script_path(name)) return found(Needs::script, name);
    if (is_explicit) return task("npm", program_ == "bun" || program_ == "yarn");
    const bool is_built_in = program_ == "npm" ? !is_one_of(name, "test start")
                                               : is_one_of(name, package_manager_commands) ||
                                                     (program_ == "bun" && is_one_of(name, "test build"));
    return is_built_in ? std::nullopt : task("npm", name != "test");
  }

  std::optional<Invocation> script() {
    const std::string_view path = next_operand();
    return is_script_path(path) ? found(Needs::script, path) : std::nullopt;
  }

  std::optional<Invocation> after_option(std::string_view options, Needs needs) {
    if (!rest_.empty() && is_one_of(rest_.front(), "install new add update tree")) return std::nullopt;
    for (size_t at = 0; at + 1 < rest_.size() && rest_[at] != "--"; ++at) {
      if (is_one_of(rest_[at], options) && is_task_name(rest_[at + 1])) return found(needs, rest_[at + 1]);
    }
    return std::nullopt;
  }

  std::string_view line_;
  std::string_view program_;
  ShellWords rest_;
  std::string folder_;
  bool has_unknown_option_ = false;
};

}  // namespace

std::vector<Invocation> read_command_line(std::string_view line, std::string& folder) {
  std::vector<Invocation> invocations;
  std::vector<std::string_view> words;
  const auto end_command = [&] {
    const ShellWords command = without_prefixes(words);
    if (command.size() > 1 && is_one_of(command.front(), "cd pushd")) {
      folder = entered(folder, command[1]);
    } else if (!command.empty()) {
      CommandReader reader(line, command, folder);
      for (auto invocation = reader.read(); invocation; invocation = reader.further_target()) {
        invocations.push_back(std::move(*invocation));
      }
    }
    words.clear();
  };
  for (size_t at = 0; at < line.size() && line[at] != '#';) {
    if (contains(";&|()", line.substr(at, 1))) end_command();
    if (is_space(line[at]) || contains(";&|()", line.substr(at, 1))) {
      ++at;
      continue;
    }
    const size_t start = at;
    while (at < line.size() && !is_space(line[at]) && !contains(";&|()", line.substr(at, 1))) {
      const size_t close = line[at] == '"' || line[at] == '\'' ? line.find(line[at], at + 1) : at;
      at = close == std::string_view::npos ? line.size() : close + 1;
    }
    words.push_back(line.substr(start, at - start));
  }
  end_command();
  return invocations;
}

std::vector<Invocation> ShellScript::read_line(std::string_view line) {
  const std::string_view text = trim(line);
  if (!document_end_.empty()) {
    if (text == document_end_) document_end_.clear();
    return {};
  }
  const bool is_continued = is_continued_ || is_in_string_;
  const bool is_prompted = text.starts_with("$ ");
  // After a prompt, the lines without one are output.
  if (!is_continued && !is_prompted && has_prompts_) return {};
  has_prompts_ = has_prompts_ || is_prompted;
  is_continued_ = text.ends_with('\\') || text.ends_with(" `") || text.ends_with(" ^");
  if (!text.starts_with('#') && std::ranges::count(text, '"') % 2 == 1) is_in_string_ = !is_in_string_;
  if (const size_t sign = text.find("<<"); sign != std::string_view::npos) {
    const std::string_view word =
        text.substr(std::min(text.find_first_not_of("-~ '\"\\", sign + 2), text.size()));
    document_end_ = word.substr(0, identifier_length(word));
  }
  return is_continued ? std::vector<Invocation>{} : read_command_line(line, folder_);
}

}  // namespace carry::read
