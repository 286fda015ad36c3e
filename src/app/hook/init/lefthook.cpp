#include "app/hook/init/lefthook.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "app/hook/init/marked_block.hpp"
#include "app/hook/init/shipped.hpp"
#include "carry/app/hook/events.hpp"
#include "carry/base/path.hpp"
#include "carry/base/span.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"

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
      if (lefthook_command(text, event) && !is_shared_by_anchor(text, event)) continue;
    } catch (const YAML::Exception&) {  // NOLINT(bugprone-empty-catch): reported below
    }
    return fail("its layout leaves no place for a {0} command, so add one that runs `carry hook {0}`", event);
  }
  return text;
}

}  // namespace

std::optional<std::string> lefthook_file(const std::string& root) {
  for (const std::string_view stem : {"lefthook", ".lefthook", ".config/lefthook"}) {
    for (const std::string_view ending :
         {".yml", ".yaml", ".toml", ".json", ".jsonc", "-local.yml", "-local.yaml"}) {
      const std::string path = join_path(root, fmt::format("{}{}", stem, ending));
      if (os::inspect_target(path).type != os::FileType::file) continue;
      // Lefthook merges a local file, in any of its formats, into the main one.
      return ending.ends_with("ml") && ending != ".toml" ? path
                                                         : join_path(root, fmt::format("{}-local.yml", stem));
    }
  }
  return std::nullopt;
}

Splice lefthook_splice() {
  return {.add = add_to_lefthook, .strip = without_blocks};
}

std::optional<std::string> lefthook_command(std::string_view configuration, std::string_view event) {
  try {
    const YAML::Node root = YAML::Load(std::string(configuration));
    return root[std::string(event)]["commands"]["carry"]["run"].as<std::string>();
  } catch (const YAML::Exception&) {
    return std::nullopt;
  }
}

}  // namespace carry::hook
