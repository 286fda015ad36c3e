#include "carry/project/entries.hpp"

#include <ini.h>
#include <toml++/toml.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/base/yaml_guard.hpp"

namespace carry::project {
namespace {

using Entries = std::vector<Entry>;

/// "tool.pixi.feature.docs.tasks.build" is the deepest key that is looked for.
constexpr size_t most_levels = 6;

/// Where a value stands. The items of a list stand where the list does.
struct Place {
  std::string section;
  std::string key;
  size_t level = 0;

  Place of_member(std::string_view name) const {
    return {section.empty() ? key : section + "." + key, std::string(name), level + 1};
  }
  Place of_item() const { return {section, key, level + 1}; }
  /// Whether to go on into the value's parts.
  bool add(std::string value, Entries& entries) const {
    if (level > 0) entries.push_back({section, key, std::move(value)});
    return level < most_levels;
  }
};

void add_json(const nlohmann::json& node, const Place& place, Entries& entries) {
  if (!place.add(node.is_string() ? node.get<std::string>() : "", entries) || !node.is_structured()) return;
  for (const auto& item : node.items())
    add_json(item.value(), node.is_object() ? place.of_member(item.key()) : place.of_item(), entries);
}

void add_yaml(const YAML::Node& node, const Place& place, Entries& entries) {
  if (!place.add(node.IsScalar() ? node.Scalar() : "", entries)) return;
  for (const auto& item : node) {
    if (node.IsMap()) add_yaml(item.second, place.of_member(item.first.Scalar()), entries);
    if (node.IsSequence()) add_yaml(item, place.of_item(), entries);
  }
}

void add_toml(const toml::node& node, const Place& place, Entries& entries) {
  if (!place.add(node.value_or(std::string()), entries)) return;
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, value] : *table) add_toml(value, place.of_member(key.str()), entries);
  } else if (const toml::array* array = node.as_array()) {
    for (const toml::node& item : *array) add_toml(item, place.of_item(), entries);
  }
}

bool read_toml(std::string_view text, Entries& entries) {
  // toml++ limits the nesting of values but not of dotted keys, and recurses once for each part.
  constexpr std::ptrdiff_t most_dots = 200;
  const auto is_too_deep = [](std::string_view line) { return std::ranges::count(line, '.') > most_dots; };
  if (std::ranges::any_of(split_lines(text), is_too_deep)) return false;
  try {
    add_toml(toml::parse(text), {}, entries);
    return true;
  } catch (const toml::parse_error&) {
    return false;
  }
}

// A line that inih cannot read, such as a very long one, costs only that line.
void read_ini(const std::string& text, Entries& entries) {
  const ini_handler add = [](void* found, const char* section, const char* key, const char* value) {
    static_cast<Entries*>(found)->push_back({section, key, value});
    return 1;
  };
  ini_parse_string(text.c_str(), add, &entries);
}

}  // namespace

std::optional<Entries> read_entries(std::string_view path, std::string_view text) {
  if (text.size() > yaml::byte_limit) return std::nullopt;
  Entries entries;
  const std::string_view format = extension(path);
  if (is_one_of(format, "json jsonc")) {
    const auto root = nlohmann::json::parse(text, nullptr, false, true);
    if (!root.is_object()) return std::nullopt;
    add_json(root, {}, entries);
  } else if (is_one_of(format, "yml yaml")) {
    const auto root = yaml::load(text);
    if (!root) return std::nullopt;
    add_yaml(*root, {}, entries);
  } else if (is_one_of(format, "cfg properties")) {
    read_ini(std::string(text), entries);
  } else if (!read_toml(text, entries)) {
    return std::nullopt;
  }
  return entries;
}

std::string_view first_quoted(std::string_view text) {
  const size_t open = text.find_first_of("\"'");
  const size_t close = open == std::string_view::npos ? open : text.find(text[open], open + 1);
  return close == std::string_view::npos ? std::string_view{} : text.substr(open + 1, close - open - 1);
}

}  // namespace carry::project
