#include "carry/project/entries.hpp"

#include <nlohmann/json.hpp>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::project {
namespace {

std::string nested_section(std::string_view section, std::string_view key) {
  return section.empty() ? std::string(key) : std::string(section) + "." + std::string(key);
}

std::vector<Entry> json_entries(std::string_view text) {
  constexpr size_t most_levels = 3;
  const auto root = nlohmann::json::parse(text, nullptr, false, true);
  std::vector<Entry> entries;
  std::vector<std::pair<std::string, const nlohmann::json*>> objects;
  if (root.is_object()) objects.emplace_back("", &root);
  for (size_t level = 0; level < most_levels; ++level) {
    for (const auto& [section, object] : std::exchange(objects, {})) {
      for (const auto& item : object->items()) {
        const nlohmann::json& value = item.value();
        entries.push_back({section, item.key(), value.is_string() ? value.get<std::string>() : ""});
        if (value.is_object()) objects.emplace_back(nested_section(section, item.key()), &value);
      }
    }
  }
  return entries;
}

std::string unquoted(std::string_view text) {
  text = trim(text);
  if (text.starts_with('"') || text.starts_with('\'')) return std::string(first_quoted(text));
  return std::string(trim(text.substr(0, text.find(" #"))));
}

std::vector<Entry> yaml_entries(std::string_view text) {
  constexpr size_t most_levels = 4;
  std::vector<Entry> entries;
  std::vector<std::pair<size_t, std::string>> open;  // Indent and section.
  for (const std::string_view line : split_lines(text)) {
    const size_t indent = line.find_first_not_of(' ');
    const size_t colon = line.ends_with(':') ? line.size() - 1 : line.find(": ");
    if (colon == std::string_view::npos || line[indent] == '#' || line[indent] == '-') continue;
    while (!open.empty() && open.back().first >= indent) open.pop_back();
    if (open.size() == most_levels) continue;
    entries.push_back({open.empty() ? "" : open.back().second, unquoted(line.substr(0, colon)),
                       unquoted(line.substr(colon + 1))});
    open.emplace_back(indent, nested_section(entries.back().section, entries.back().key));
  }
  return entries;
}

/// Adds the quoted items on one line of a TOML array, and tells whether the array goes on.
bool read_items(std::string_view line, const Entry& list, std::vector<Entry>& entries) {
  for (size_t at = line.find_first_of("\"'#]"); at != std::string_view::npos;
       at = line.find_first_of("\"'#]", at)) {
    if (line[at] == '#' || line[at] == ']') return line[at] == '#';
    const std::string_view item = first_quoted(line.substr(at));
    entries.push_back({list.section, list.key, std::string(item)});
    at += item.size() + 2;
  }
  return true;
}

std::vector<Entry> toml_entries(std::string_view text) {
  constexpr size_t most_key_bytes = 200;
  std::vector<Entry> entries;
  Entry current;
  bool in_array = false;
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    if (in_array) {
      in_array = read_items(line, current, entries);
    } else if (line.starts_with('[')) {
      current.section = line.substr(0, std::min(line.find(']'), most_key_bytes));
      std::erase_if(current.section, [](char c) { return c == '[' || c == '"'; });
    } else if (const size_t equals = line.find('='); equals < most_key_bytes && !line.starts_with('#')) {
      current.key = unquoted(line.substr(0, equals));
      const std::string_view value = trim(line.substr(equals + 1));
      if (value.starts_with('[')) {
        in_array = read_items(value, current, entries);
      } else {
        entries.push_back({current.section, current.key, unquoted(value)});
      }
    }
  }
  return entries;
}

}  // namespace

std::vector<Entry> read_entries(std::string_view path, std::string_view text) {
  if (is_one_of(extension(path), "json jsonc")) return json_entries(text);
  return is_one_of(extension(path), "yml yaml") ? yaml_entries(text) : toml_entries(text);
}

std::string_view first_quoted(std::string_view text) {
  const size_t open = text.find_first_of("\"'");
  const size_t close = open == std::string_view::npos ? open : text.find(text[open], open + 1);
  return close == std::string_view::npos ? std::string_view{} : text.substr(open + 1, close - open - 1);
}

}  // namespace carry::project
