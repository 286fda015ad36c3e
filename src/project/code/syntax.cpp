#include "project/code/syntax.hpp"

#include <algorithm>
#include <optional>

namespace carry::project {
namespace {

constexpr size_t most_wrappers = 16;

/// The leading run of identifier characters, dots and the like: "it.skip", "tokio::test", "@test".
std::string_view leading_name(std::string_view text, std::string_view also) {
  size_t end = 0;
  while (end < text.size() && (is_identifier_char(text[end]) || also.find(text[end]) != std::string::npos)) {
    ++end;
  }
  return text.substr(0, end);
}

std::string_view last_part(std::string_view name) {
  return name.substr(name.find_last_of(".:@") + 1);
}

std::optional<DeclaredName> unwrap_name(Node node) {
  DeclaredName found;
  for (size_t step = 0; node && step < most_wrappers; ++step) {
    if (node.is("qualified_identifier scope_resolution")) {
      found.qualifier = type_name(node.field("scope"));
      node = node.field("name");
    } else if (node.is("member_expression attribute")) {
      const Node object = node.field("object");
      found.qualifier = last_part(
          object.field("property").text() == "prototype" ? object.field("object").text() : object.text());
      node = node.last_child();
    } else if (node.is("template_function template_type template_method")) {
      node = node.field("name");
    } else if (node.kind().ends_with("_declarator")) {
      if (node.is("init_declarator")) found.value = node.field("value");
      if (node.is("function_declarator")) found.is_function = true;
      const Node inner = node.field("declarator");
      node = inner ? inner : node.first_child();
    } else if (node.is("string type generic_type")) {
      node = node.first_child();
    } else if (node.kind().ends_with("identifier") || node.kind().ends_with("_name") ||
               node.is("constant word string_fragment setter instance_variable primitive_type")) {
      found.name = node.text().substr(node.text().starts_with('@') || node.text().starts_with('#') ? 1 : 0);
      if (node.is("instance_variable")) found.qualifier = "self";
      found.node = node;
      return found.name.empty() ? std::nullopt : std::optional(found);
    } else {
      break;
    }
  }
  return std::nullopt;
}

bool says_unfinished(std::string_view text) {
  const std::string lower = ascii_lower(text);
  return std::ranges::any_of(
      split("todo,fixme,not implemented,notimplemented,not yet implemented,unimplemented,"
            "unsupportedoperation,placeholder,stub",
            ','),
      [&](std::string_view words) { return contains(lower, words); });
}

bool is_docstring(Node statement) {
  return statement.is("expression_statement") && statement.first_child().is("string");
}

}  // namespace

std::vector<DeclaredName> declared_names(Node node) {
  const bool is_pattern = node.is("array_pattern pattern_list tuple_pattern left_assignment_list");
  std::vector<DeclaredName> names;
  for (const Node part : is_pattern ? node.children() : std::vector<Node>{node}) {
    if (const auto name = unwrap_name(part)) names.push_back(*name);
  }
  return names;
}

std::string_view type_name(Node node) {
  std::string_view text = node.text();
  text = text.substr(0, text.find_first_of("<["));
  return text.substr(text.find_last_of("*&: ") + 1);
}

bool is_imported(Node value) {
  const std::string_view text = value.text();
  return text.starts_with("require(") || text.starts_with("await import(");
}

bool is_placeholder(Node body) {
  constexpr size_t most_bytes = 2000;
  if (!body || body.text().size() > most_bytes) return false;
  if (body.first_child().is("statement_list")) body = body.first_child();
  std::vector<Node> statements = {body};
  if (body.is("block statement_block compound_statement body_statement statement_list constructor_body")) {
    statements = body.children();
  }
  std::erase_if(statements, [](Node node) { return contains(node.kind(), "comment") || is_docstring(node); });
  if (statements.empty()) return true;
  if (statements.size() > 1) return false;

  std::string_view text = statements.front().text();
  if (text.starts_with("=>")) text = trim(text.substr(2));
  if (text.ends_with(';')) text.remove_suffix(1);
  if (is_one_of(text, "pass ... :")) return true;
  if (is_one_of(leading_name(text, ""), "raise throw panic todo unimplemented fail assert")) {
    return says_unfinished(text);
  }
  constexpr size_t most_trivial_bytes = 20;  // "return nil, nil"
  return text.size() <= most_trivial_bytes && says_unfinished(replace_all(body.text(), text, ""));
}

bool is_test_marker(Node node, const TestRules& rules) {
  return is_one_of(last_part(leading_name(node.text(), "@.:")), rules.markers);
}

bool is_test_call(Node node, const TestRules& rules) {
  if (!node.starts_line()) return false;
  std::string_view text = node.onwards();
  if (text.starts_with("await ")) text = trim(text.substr(std::string_view("await").size()));
  const std::string_view called = leading_name(text, "@.");
  const std::string_view rest = trim(text.substr(called.size(), 200));
  if (rest.empty()) return false;
  if (is_one_of(called, rules.calls)) {
    return contains("(\"'{", rest.substr(0, 1)) || (leading_name(rest, "") == "do");
  }
  // Variants such as it.skip("…") and test.each(table)("…"), but not test.describe or a bare test.skip().
  const std::vector<std::string_view> parts = split(called, '.');
  if (parts.size() < 2 || !is_one_of(parts.front(), rules.calls)) return false;
  if (is_one_of(parts[1], "describe step extend")) return false;
  if (is_one_of(parts.back(), "each for skipIf runIf")) return true;
  return is_one_of(parts.back(), "only skip todo concurrent serial failing fails fixme") &&
         contains("\"'`", trim(rest.substr(1)).substr(0, 1));
}

bool is_test_name(std::string_view name, const TestRules& rules) {
  if (rules.prefixes.empty() || is_one_of(name, rules.helpers)) return false;
  return std::ranges::any_of(split(rules.prefixes, ' '),
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace carry::project
