#include "app/hook/init/lefthook.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "app/hook/init/marked_block.hpp"
#include "app/hook/init/settings_file.hpp"
#include "app/hook/init/shipped.hpp"
#include "carry/app/hook/events.hpp"
#include "carry/base/path.hpp"
#include "carry/base/span.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"

namespace carry::hook {
namespace {

std::string nested_under(std::string_view key, std::string_view lines) {
  std::string nested = fmt::format("{}:\n", key);
  for (const std::string_view line : split_lines(lines)) nested += fmt::format("  {}\n", line);
  return nested;
}

// Puts the lines in as the first entries of the mapping under `key`. Nothing if there is no such key.
std::optional<std::string> with_entry_under(const std::string& text, const YAML::Node& parent,
                                            std::string_view key, std::string_view lines) {
  for (const auto& member : parent) {
    if (member.first.Scalar() != key) continue;
    const YAML::Mark mark = member.first.Mark();
    const bool has_entries = member.second.IsMap() && member.second.size() > 0;
    const int column = has_entries ? member.second.begin()->first.Mark().column : mark.column + 2;
    const size_t line_end = text.find('\n', LineTable(text).line(static_cast<size_t>(mark.line) + 1).begin);
    return with_block(text, std::min(line_end, text.size() - 1) + 1, lines, static_cast<size_t>(column));
  }
  return std::nullopt;
}

std::string with_lefthook_event(const std::string& text, std::string_view event) {
  const std::string entry = replace_all(shipped("git/lefthook.yml"), "@EVENT@", event);
  const std::string commands = nested_under("commands", entry);
  const YAML::Node root = YAML::Load(text);
  if (const YAML::Node hook = root[std::string(event)]; hook && hook.IsMap()) {
    if (auto edited = with_entry_under(text, hook, "commands", entry)) return *edited;
  }
  if (auto edited = with_entry_under(text, root, event, commands)) return *edited;
  return with_block(text, text.size(), nested_under(event, commands));
}

// An entry under an anchor or an alias would reach other hooks too.
bool is_shared_by_anchor(std::string_view text, std::string_view event) {
  return std::ranges::any_of(split_lines(text), [&](std::string_view line) {
    return line.starts_with(event) &&
           line.substr(0, line.find('#')).find_first_of("&*") != std::string_view::npos;
  });
}

Result<std::string> add_to_lefthook(std::string_view before) {
  try {
    const YAML::Node root = YAML::Load(std::string(before));
    if (!root.IsMap() && !root.IsNull()) return fail("it does not hold a YAML mapping");
  } catch (const YAML::Exception& error) {
    return fail("it is not valid YAML (line {}: {})", error.mark.line + 1, error.msg);
  }
  std::string text(before);
  for (const std::string_view event : git_events) {
    if (calls_carry(text, event)) continue;
    try {
      text = with_lefthook_event(text, event);
      if (lefthook_command("lefthook.yml", text, event) && !is_shared_by_anchor(text, event)) continue;
    } catch (const YAML::Exception&) {  // NOLINT(bugprone-empty-catch): reported below
    }
    return fail("its layout leaves no place for a {0} command, so add one that runs `carry hook {0}`", event);
  }
  return text;
}

bool is_yaml(std::string_view path) {
  return is_one_of(extension(path), "yml yaml");
}

bool calls_carry_for_git(std::string_view text) {
  return std::ranges::all_of(git_events, [&](std::string_view event) { return calls_carry(text, event); });
}

// In the order in which lefthook looks. It loads only the first main file and the first local one.
std::vector<std::string> files_with_suffix(const std::string& root, std::string_view suffix) {
  std::vector<std::string> paths;
  for (const std::string_view ending : {"yml", "yaml", "json", "jsonc", "toml"}) {
    for (const std::string_view stem : {"lefthook", ".lefthook", ".config/lefthook"}) {
      std::string path = join_path(root, fmt::format("{}{}.{}", stem, suffix, ending));
      if (os::inspect_target(path).type == os::FileType::file) paths.push_back(std::move(path));
    }
  }
  return paths;
}

/// A scalar of the configuration in any of its formats, as text; nothing if it is absent or does not parse.
std::optional<std::string> lefthook_value(std::string_view path, std::string_view text,
                                          std::string_view event, const std::vector<std::string>& keys) {
  try {
    std::string yaml(text);
    if (!is_yaml(path)) {
      const Json values = extension(path) == "toml" ? parse_toml(text).value_or(Json())
                                                    : Json::parse(text, nullptr, false, true);
      yaml = values.dump();
    }
    YAML::Node node = YAML::Load(yaml)[std::string(event)];
    for (const std::string& key : keys) node.reset(node[key]);
    return node.IsScalar() ? std::optional(node.Scalar()) : std::nullopt;
  } catch (const YAML::Exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::string> lefthook_files(const std::string& root) {
  auto paths = files_with_suffix(root, "");
  std::ranges::move(files_with_suffix(root, "-local"), std::back_inserter(paths));
  return paths;
}

std::optional<std::string> lefthook_file(const std::string& root) {
  const auto mains = files_with_suffix(root, "");
  if (!mains.empty() && is_yaml(mains.front())) return mains.front();
  // Lefthook merges the local file into the main one. A file that holds only carry's calls would hide the
  // user's.
  const auto locals = files_with_suffix(root, "-local");
  const auto users_own = std::ranges::find_if(locals, [](const std::string& path) {
    const std::string text = text_of_file(path);
    return !has_hook_call(text) || !without_blocks(text).value_or(text).empty();
  });
  if (users_own != locals.end()) return *users_own;
  if (!locals.empty()) return locals.front();
  if (mains.empty()) return std::nullopt;
  return mains.front().substr(0, mains.front().rfind('.')) + "-local.yml";
}

Splice lefthook_splice(std::string_view path) {
  if (is_yaml(path)) return {.add = add_to_lefthook, .strip = without_blocks};
  if (extension(path) == "toml") {
    std::string tables;
    for (const std::string_view event : git_events)
      tables += replace_all(shipped("git/lefthook.toml"), "@EVENT@", event);
    return toml_splice(tables, has_hook_call);
  }
  const auto leave_as_it_is = [](std::string_view text) -> Result<std::string> {
    if (calls_carry_for_git(text)) return std::string(text);
    return fail(
        "lefthook loads no other local file, so give it a command named carry that runs `carry hook EVENT "
        "{{0}}` for "
        "each of post-commit, post-merge and post-rewrite");
  };
  return {.add = leave_as_it_is, .strip = without_blocks};
}

std::optional<std::string> lefthook_command(std::string_view path, std::string_view text,
                                            std::string_view event) {
  return lefthook_value(path, text, event, {"commands", "carry", "run"});
}

std::optional<std::string> lefthook_switch(const std::string& root, std::string_view event) {
  if (const auto setting = os::environment("LEFTHOOK"); setting == "0" || setting == "false")
    return "LEFTHOOK=" + *setting;
  for (const std::vector<std::string>& keys :
       {std::vector<std::string>{"skip"}, {"commands", "carry", "skip"}}) {
    for (const std::string_view suffix : {"-local", ""}) {
      const auto paths = files_with_suffix(root, suffix);
      const auto skip = paths.empty()
                            ? std::nullopt
                            : lefthook_value(paths.front(), text_of_file(paths.front()), event, keys);
      if (skip == "true") return fmt::format("`skip: true` in {}", file_name(paths.front()));
      if (skip) break;
    }
  }
  return std::nullopt;
}

}  // namespace carry::hook
