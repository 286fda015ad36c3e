#include "app/hook/init/scripts.hpp"

#include <algorithm>

#include "app/hook/init/marked_block.hpp"
#include "app/hook/init/shipped.hpp"
#include "carry/app/hook/events.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"
#include "carry/report/style.hpp"

namespace carry::hook {
namespace {

constexpr std::string_view sh_line = "#!/bin/sh\n";
constexpr std::string_view aside_suffix = ".before-carry";
constexpr std::string_view ignore_file = ".gitignore";
constexpr std::string_view ignore_heading = "# carry init --uninstall takes this out\n/.gitignore\n";

std::string script_lines(std::string_view name) {
  return std::string(shipped(name).substr(sh_line.size()));
}

bool is_shell_script(std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  if (text.find('\0') != std::string_view::npos) return false;
  // Git hands a script without an interpreter line to sh.
  if (!first_line.starts_with("#!")) return true;
  return std::ranges::any_of(split(first_line.substr(2), ' '), [](std::string_view word) {
    return is_one_of(file_name(word), "sh bash dash ash ksh zsh");
  });
}

// A script that hands its own file to another interpreter, as in `exec python "$0"`, is a program in that
// language too. Looking up the file's folder or name is harmless.
bool uses_own_file(std::string_view text) {
  for (const std::string_view own : {"$0", "${0}", "$BASH_SOURCE", "${BASH_SOURCE}", "${BASH_SOURCE[0]}"}) {
    for (size_t at = text.find(own); at != std::string_view::npos; at = text.find(own, at + 1)) {
      const std::string_view before = text.substr(0, text.substr(0, at).find_last_not_of("\" -") + 1);
      if (!before.ends_with("dirname") && !before.ends_with("basename")) return true;
    }
  }
  return false;
}

// The lines go at the top, since a script may end with `exit` or `exec`.
Splice script_splice(std::string_view event, const std::string& further_lines = {}) {
  const std::string lines = replace_all(script_lines("git/call-carry.sh"), "@EVENT@", event) + further_lines;
  const auto add = [event, lines](std::string_view text) -> Result<std::string> {
    if (calls_carry(text, event)) return std::string(text);
    if (text.empty()) text = sh_line;
    return with_block(text, text.starts_with("#!") ? std::min(text.find('\n'), text.size() - 1) + 1 : 0,
                      lines);
  };
  const auto strip = [](std::string_view text) {
    return without_blocks(text).map([](const std::string& rest) { return rest == sh_line ? "" : rest; });
  };
  return {.add = add, .strip = strip};
}

std::string call_of(std::string_view event) {
  return fmt::format("the {} hook", event);
}

// What git ignored in the hooks folder must not show up beside it.
Result<> keep_ignored(const Editor& editor, const std::string& folder, const std::string& aside) {
  const auto ignored = editor.ignored_in(folder);
  if (!ignored) return fail(ignored.error());
  if (ignored->empty()) return {};
  std::string patterns(ignore_heading);
  for (const std::string& path : *ignored) {
    patterns += '/';
    for (const char c : file_name(path)) patterns += std::string(contains("\\*?[ ", {&c, 1}) ? "\\" : "") + c;
    patterns += '\n';
  }
  return os::write_file(join_path(aside, ignore_file), patterns);
}

// A moved hook keeps its name and its depth, and links lead to what lay beside it, so that it still finds
// whatever it looks for from its own path.
Result<> move_aside(const Editor& editor, const std::string& script, const std::string& destination) {
  const std::string folder(folder_of(script));
  const std::string aside(folder_of(destination));
  if (os::inspect(destination).type != os::FileType::none) return fail("{} is in the way", destination);
  auto prepared =
      os::make_folders(aside).and_then([&] { return os::copy_mode(folder, aside); }).and_then([&] {
        return keep_ignored(editor, folder, aside);
      });
  if (!prepared) return prepared;
  for (const auto& entry : os::list_folder(folder)) {
    const std::string link = join_path(aside, entry.name);
    const bool is_needed = !entry.name.ends_with(".sample") && entry.name != ignore_file &&
                           std::ranges::count(git_events, entry.name) == 0;
    if (!is_needed || os::inspect(link).type != os::FileType::none) continue;
    if (auto made = os::make_link(link, fmt::format("../{}/{}", file_name(folder), entry.name)); !made)
      return made;
  }
  return os::move_entry(script, destination);
}

void remove_aside_folder(const std::string& folder) {
  const std::string aside = folder + std::string(aside_suffix);
  const auto entries = os::list_folder(aside);
  const auto is_ours = [&](const os::FolderEntry& entry) {
    const std::string path = join_path(aside, entry.name);
    return os::link_text(path) == fmt::format("../{}/{}", file_name(folder), entry.name) ||
           (entry.name == ignore_file && text_of_file(path).starts_with(ignore_heading));
  };
  if (!std::ranges::all_of(entries, is_ours)) return;
  for (const auto& entry : entries) static_cast<void>(os::remove_entry(join_path(aside, entry.name)));
  static_cast<void>(os::remove_entry(aside));
}

std::string aside_path(const std::string& folder, std::string_view event) {
  return fmt::format("{}{}/{}", folder, aside_suffix, event);
}

void add_runnable(Editor& editor, const std::string& script, std::string_view event, const Splice& splice) {
  if (editor.add(script, splice, call_of(event)) != Step::Type::created || editor.is_dry_run()) return;
  if (auto made = os::make_executable(script); !made)
    editor.record(Step::Type::failed, script, made.error().message);
}

// Git skips a script that is not executable. Where it holds the user's lines too, that may be meant.
void mend_mode(Editor& editor, const std::string& script, std::string_view event) {
  if (!script_splice(event).strip(text_of_file(script)).value_or("?").empty()) {
    editor.record(Step::Type::failed, script,
                  "git skips it, because it is not executable; `chmod +x` switches it on");
  } else if (auto made = editor.is_dry_run() ? Result<>() : os::make_executable(script); !made) {
    editor.record(Step::Type::failed, script, made.error().message);
  } else {
    editor.record(Step::Type::changed, script, call_of(event) + ", which was not executable");
  }
}

void add_before_program(Editor& editor, const std::string& script, std::string_view event) {
  const std::string folder(folder_of(script));
  const std::string destination = aside_path(folder, event);
  if (auto moved = editor.is_dry_run() ? Result<>() : move_aside(editor, script, destination); !moved) {
    editor.record(Step::Type::failed, script, moved.error().message);
    return;
  }
  editor.record(Step::Type::moved, script,
                fmt::format("to {}; it runs after carry", editor.shown(destination)));
  if (editor.is_dry_run()) {
    editor.record(Step::Type::created, script, call_of(event));
    return;
  }
  const std::string earlier =
      report::shell_command({aside_path(fmt::format("../{}", file_name(folder)), event)});
  add_runnable(editor, script, event,
               script_splice(event, replace_all(script_lines("git/call-earlier.sh"), "@EARLIER@", earlier)));
  if (os::inspect(script).type == os::FileType::none) static_cast<void>(os::move_entry(destination, script));
}

void move_back(Editor& editor, const std::string& earlier, const std::string& script) {
  if (auto moved = editor.is_dry_run() ? Result<>() : os::move_entry(earlier, script); !moved) {
    editor.record(Step::Type::failed, earlier, moved.error().message);
  } else {
    editor.record(Step::Type::moved, earlier, fmt::format("back to {}", editor.shown(script)));
  }
}

}  // namespace

std::string script_for(const std::string& folder, std::string_view event) {
  const std::string script = join_path(folder, event);
  return contains(text_of_file(script), "File generated by pre-commit") ? script + ".legacy" : script;
}

void add_to_git_scripts(Editor& editor, const std::string& folder) {
  // One hook may be a link to another, which then serves two events.
  const bool has_links = std::ranges::any_of(git_events, [&](std::string_view event) {
    return os::inspect(script_for(folder, event)).type == os::FileType::link;
  });
  for (const std::string_view event : git_events) {
    const std::string script = script_for(folder, event);
    const os::FileInfo info = os::inspect(script);
    const std::string text = text_of_file(script);
    const bool is_editable = !has_links && info.executable && text.size() == info.size &&
                             is_shell_script(text) && !uses_own_file(text);
    if (calls_carry(text, event) && !os::inspect_target(script).executable) {
      mend_mode(editor, script, event);
    } else if (info.type == os::FileType::none || is_editable || calls_carry(text, event)) {
      add_runnable(editor, script, event, script_splice(event));
    } else {
      add_before_program(editor, script, event);
    }
  }
}

void add_to_husky_scripts(Editor& editor, const std::string& folder) {
  for (const std::string_view event : git_events) {
    const std::string script = join_path(folder, event);
    const std::string text = text_of_file(script);
    // Husky runs a script whatever its mode, so one that was moved aside might no longer run.
    if (!calls_carry(text, event) && uses_own_file(text) && contains(text, "exec")) {
      editor.record(
          Step::Type::failed, script,
          fmt::format("it hands its own file to another program, so have that run `carry hook {}`", event));
    } else {
      add_runnable(editor, script, event, script_splice(event));
    }
  }
}

void strip_scripts(Editor& editor, const std::string& folder) {
  for (const std::string_view event : git_events) {
    const std::string earlier = aside_path(folder, event);
    bool is_aside = os::inspect(earlier).type != os::FileType::none;
    for (const std::string& script : {join_path(folder, event), join_path(folder, event) + ".legacy"}) {
      const bool runs_earlier = is_aside && contains(text_of_file(script), aside_suffix);
      if (editor.strip(script, script_splice(event), call_of(event)) == Step::Type::removed && runs_earlier) {
        move_back(editor, earlier, script);
        is_aside = false;
      }
    }
    if (is_aside) {
      editor.leave_to_user(
          fmt::format("Your earlier {} hook is still at {}, since the script that ran it was changed.", event,
                      editor.shown(earlier)));
    }
  }
  if (!editor.is_dry_run()) remove_aside_folder(folder);
}

}  // namespace carry::hook
