#include <algorithm>
#include <nlohmann/json.hpp>

#include "carry/base/text.hpp"
#include "carry/project/table.hpp"

namespace carry::project {
namespace {

using Json = nlohmann::json;

/// Drops commas before a closing bracket and turns NaN and Infinity, which Python writes, into null.
std::string made_strict(std::string_view text) {
  std::string strict;
  size_t last_comma = std::string::npos;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    size_t size = 1;
    if (rest.starts_with('"')) {
      while (size < rest.size() && rest[size] != '"' && rest[size] != '\n')
        size += rest[size] == '\\' ? 2 : 1;
      ++size;
    }
    const bool is_odd =
        rest.starts_with("NaN") || rest.starts_with("Infinity") || rest.starts_with("-Infinity");
    if (is_odd) size = rest.starts_with('N') ? 3 : rest.find('y') + 1;
    if ((rest[0] == ']' || rest[0] == '}') && last_comma != std::string::npos) strict[last_comma] = ' ';
    if (!is_space(rest[0])) last_comma = rest[0] == ',' ? strict.size() : std::string::npos;
    strict += is_odd ? "null" : rest.substr(0, size);
    at += size;
  }
  return strict;
}

Result<Json> parse_json(std::string_view text, size_t first_line) {
  constexpr int deepest = 200;
  const std::string strict = made_strict(text);
  // Refusing depth early keeps a file of nothing but brackets from filling memory.
  bool in_string = false;
  int depth = 0;
  for (size_t at = 0; at < strict.size(); ++at) {
    if (strict[at] == '"') in_string = !in_string;
    if (strict[at] == '\\') ++at;
    if (in_string || at >= strict.size()) continue;
    if (strict[at] == ']' || strict[at] == '}') --depth;
    if ((strict[at] == '[' || strict[at] == '{') && ++depth > deepest) {
      return fail("it is nested above the limit of {} levels", deepest);
    }
  }
  try {
    return Json::parse(strict, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const auto lines = std::ranges::count(std::string_view(strict).substr(0, error.byte - 1), '\n');
    return fail("line {} is not valid JSON", first_line + static_cast<size_t>(lines));
  } catch (const Json::exception&) {
    return fail("it holds a number that is out of range");
  }
}

void add_cell(Table& table, const std::string& column, const Json& value) {
  if (value.is_string()) {
    table.set(column, value.get_ref<const std::string&>());
  } else if (value.is_primitive()) {
    table.set(column, value.is_null() ? "" : value.dump());
  }
}

void add_row(Table& table, const Json& row) {
  ++table.rows;
  if (!row.is_object()) {
    add_cell(table, "value", row);
    return;
  }
  for (auto field = row.begin(); field != row.end(); ++field) {
    add_cell(table, field.key(), *field);
    if (!field->is_object()) continue;
    for (auto inner = field->begin(); inner != field->end(); ++inner) {
      add_cell(table, field.key() + '.' + inner.key(), *inner);
    }
  }
}

Table table_of(const std::string& name, const Json& rows) {
  Table table{.name = name};
  for (const Json& row : rows) add_row(table, row);
  return table;
}

Result<std::vector<Table>> read_json_lines(std::string_view text) {
  std::vector<Table> tables(1);
  size_t number = 0;
  for (const std::string_view line : contains(text, "\n") ? split_lines(text) : split(text, '\r')) {
    ++number;
    if (trim(line).empty() || trim(line).starts_with("//")) continue;
    const auto row = parse_json(line, number);
    if (!row) return fail(row.error());
    add_row(tables.front(), *row);
  }
  return tables;
}

}  // namespace

Result<std::vector<Table>> read_json(std::string_view text, bool one_per_line) {
  if (one_per_line) return read_json_lines(text);
  if (trim(text).empty()) return fail("it is empty");
  const auto root = parse_json(text, 1);
  if (!root) {
    auto lines = read_json_lines(text);
    return lines ? std::move(lines) : fail(root.error());
  }
  if (root->is_primitive()) return fail("it holds no list");
  std::vector<Table> tables;
  const auto is_object = [](const Json& value) { return value.is_object(); };
  if (root->is_object() && !std::all_of(root->begin(), root->end(), is_object)) {
    for (auto field = root->begin(); field != root->end(); ++field) {
      const bool has_rows =
          field->is_array() || (field->is_object() && !field->empty() && field->front().is_object());
      if (has_rows) tables.push_back(table_of(field.key(), *field));
    }
  }
  if (tables.empty()) tables.push_back(table_of({}, *root));
  return tables;
}

}  // namespace carry::project
