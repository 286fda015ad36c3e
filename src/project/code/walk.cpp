#include "project/code/walk.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "project/code/syntax.hpp"

namespace carry::project {
namespace {

using Type = Definition::Type;

/// What one kind of node means in its language.
struct Meaning {
  const Rule* rule = nullptr;
  bool is_lambda = false;
  bool is_scope = false;
  bool is_marker = false;
  bool is_call = false;
};

/// Indexed by tree-sitter's symbol, so that the walk compares no strings for most nodes.
const std::vector<Meaning>& meanings_of(const Language& language) {
  thread_local std::map<const Language*, std::vector<Meaning>> known;
  std::vector<Meaning>& meanings = known[&language];
  if (!meanings.empty()) return meanings;
  const TSLanguage* grammar = language.grammar();
  meanings.resize(ts_language_symbol_count(grammar));
  const auto mark = [&](std::string_view kinds, auto member, auto value) {
    for (const std::string_view kind : split(kinds, ' ')) {
      if (kind.empty()) continue;
      const TSSymbol symbol =
          ts_language_symbol_for_name(grammar, kind.data(), static_cast<uint32_t>(kind.size()), true);
      if (symbol != 0) meanings.at(symbol).*member = value;
    }
  };
  for (const Rule& rule : language.rules) mark(rule.nodes, &Meaning::rule, &rule);
  mark(language.lambdas, &Meaning::is_lambda, true);
  mark(language.scopes, &Meaning::is_scope, true);
  mark(language.tests.marker_nodes, &Meaning::is_marker, true);
  mark(language.tests.call_nodes, &Meaning::is_call, true);
  return meanings;
}

bool is_constant_name(std::string_view name) {
  return name.size() > 1 && std::ranges::none_of(name, is_lower) && std::ranges::any_of(name, is_upper);
}

Node initialiser(Node node, const Rule& rule) {
  if (rule.value_field != "=") return node.field(rule.value_field);
  return contains(node.text(), "=") ? node.last_child() : Node();
}

std::optional<std::string> short_text(Node value) {
  constexpr size_t most_bytes = 200;
  const std::string_view text = trim(value.text());
  if (text.empty() || text.size() > most_bytes) return std::nullopt;
  // A macro's value runs to the end of its line, comment included.
  if (!value.is("preproc_arg")) return std::string(text);
  return std::string(trim(text.substr(0, text.find(" //"))));
}

class Walker {
 public:
  Walker(const Language& language, bool in_test_file)
      : language_(language), meanings_(meanings_of(language)), in_test_file_(in_test_file) {}

  void visit(TSNode raw, std::string_view source, size_t depth) {
    while (scopes_.size() > 1 && scopes_.back().depth >= depth) scopes_.pop_back();
    const TSSymbol symbol = ts_node_symbol(raw);
    if (symbol >= meanings_.size()) return;
    const Meaning& meaning = meanings_[symbol];
    const Node node(raw, source);
    if (meaning.is_marker && !marked_as_test_ && is_test_marker(node, language_.tests)) {
      ++outline_.tests;
      marked_as_test_ = true;
    }
    if (meaning.is_call && node.line() != last_test_line_ && is_test_call(node, language_.tests)) {
      ++outline_.tests;
      last_test_line_ = node.line();
    }
    if (meaning.is_lambda) scopes_.push_back({depth, scopes_.back().owner, true});
    if (meaning.is_scope) scopes_.push_back({depth, type_name(node.field("type")), false, true});
    if (meaning.rule != nullptr) define(node, *meaning.rule, depth);
  }

  Outline take() { return std::move(outline_); }

 private:
  struct Scope {
    size_t depth = 0;
    std::string_view owner;
    bool is_local = false;
    bool is_type = false;
  };

  void define(Node node, const Rule& rule, size_t depth) {
    // "struct stat" without a body only uses the type.
    if (node.kind().ends_with("_specifier") && !node.field("body")) return;
    std::vector<DeclaredName> names;
    for (const Node part : node.children(rule.name_field)) {
      for (const DeclaredName& name : declared_names(part)) names.push_back(name);
    }
    const Node values = initialiser(node, rule);
    const std::vector<Node> listed = values.is("expression_list") ? values.children() : std::vector{values};
    for (size_t index = 0; index < names.size(); ++index) {
      DeclaredName& name = names[index];
      if (!name.value && listed.size() == names.size()) name.value = listed[index];
      add(node, rule.type, name);
    }

    if (node.is("type_definition")) return;  // The struct inside a typedef owns its fields itself.
    const Scope around = scopes_.back();
    if (rule.type == Type::function) {
      scopes_.push_back({depth, around.owner, true});
    } else if (names.size() == 1 && (rule.type == Type::type || rule.type == Type::module)) {
      scopes_.push_back({depth, names.front().name, false, rule.type == Type::type});
    } else if (names.size() == 1 &&
               names.front().value.is("object class as_expression satisfies_expression")) {
      scopes_.push_back({depth, names.front().name, around.is_local, true});
    }
  }

  void add(Node node, Type type, const DeclaredName& name) {
    const Scope& scope = scopes_.back();
    const bool is_data = type == Type::constant || type == Type::field;
    const bool holds_lambda = name.value.is(language_.lambdas);
    const bool is_member = is_one_of(name.qualifier, "self this cls");
    if (is_imported(name.value)) return;
    if (name.is_function && is_one_of(name.name, language_.tests.calls)) return;  // TEST(Suite, Name) {}
    if (is_data && scope.is_local && !holds_lambda && !is_member && !is_constant_name(name.name)) return;

    if (is_data && (holds_lambda || name.is_function)) {
      type = Type::function;
    } else if (is_data && is_constant_name(name.name)) {
      type = Type::constant;
    } else if (is_data && (is_member || (scope.is_type && !contains(node.kind(), "enum")))) {
      type = Type::field;
    }
    std::string_view owner = name.qualifier.empty() || is_member ? scope.owner : name.qualifier;
    if (const Node receiver = node.field("receiver")) owner = type_name(receiver.first_child().field("type"));
    const Node placed = node.is("enum_body") ? name.node : node;
    Definition definition{type, std::string(name.name), std::string(owner), name.node.line(),
                          placed.end_line()};
    if (type == Type::function) {
      definition.is_placeholder = is_placeholder((holds_lambda ? name.value : node).field("body")) ||
                                  (node.is("method singleton_method") && !node.field("body"));
      if (!is_data) count_test(name.name);
    } else if (is_data) {
      definition.value = short_text(name.value);
    }
    outline_.definitions.push_back(std::move(definition));
  }

  void count_test(std::string_view name) {
    marked_as_test_ = false;
    if (in_test_file_ && !scopes_.back().is_local && is_test_name(name, language_.tests)) ++outline_.tests;
  }

  const Language& language_;
  const std::vector<Meaning>& meanings_;
  bool in_test_file_;
  std::vector<Scope> scopes_{Scope{}};
  bool marked_as_test_ = false;  // Several markers on one function are one test.
  size_t last_test_line_ = 0;
  Outline outline_;
};

}  // namespace

Outline walk(const TSTree* tree, std::string_view source, const Language& language, bool in_test_file) {
  Walker walker(language, in_test_file);
  const TSNode root = ts_tree_root_node(tree);
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  size_t depth = 0;
  do {
    walker.visit(ts_tree_cursor_current_node(&cursor), source, depth);
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      ++depth;
      continue;
    }
    while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      --depth;
    }
  } while (depth > 0);
  ts_tree_cursor_delete(&cursor);
  Outline outline = walker.take();
  outline.has_errors = ts_node_has_error(root);
  return outline;
}

}  // namespace carry::project
