#pragma once

#include <string_view>
#include <vector>

#include "project/code/language.hpp"
#include "project/code/node.hpp"

// Readings of single nodes that hold across the grammars.
namespace carry::project {

struct DeclaredName {
  std::string_view name;
  std::string_view qualifier;  ///< The A of "A::b" or "A.b".
  Node node;
  Node value;                ///< Where a C declarator holds it.
  bool is_function = false;  ///< A C declarator with parameters.
};

/// The names inside a declarator, qualified name or destructuring pattern.
std::vector<DeclaredName> declared_names(Node node);

/// The name of the type in `*Pool`, `Pool<T>` or `a::Pool`.
std::string_view type_name(Node node);

/// Whether an initialiser only fetches a name from another module.
bool is_imported(Node value);

/// Whether a function's body does no work.
bool is_placeholder(Node body);

bool is_test_marker(Node node, const TestRules& rules);
bool is_test_call(Node node, const TestRules& rules);
bool is_test_name(std::string_view name, const TestRules& rules);

}  // namespace carry::project
