#pragma once

#include <string_view>
#include <vector>

#include "carry/project/outline.hpp"

struct TSLanguage;

// Lists in these tables are words with spaces between them.
namespace carry::project {

/// Syntax nodes that define a name.
struct Rule {
  std::string_view nodes;
  Definition::Type type = Definition::Type::function;
  std::string_view name_field = "name";
  /// The field that holds the initialiser, or "=" where the grammar only puts it after that sign.
  std::string_view value_field = "value";
};

/// How a language's usual frameworks declare a test.
struct TestRules {
  std::string_view prefixes;      ///< Of a function's name, in a test file.
  std::string_view helpers;       ///< Names that have such a prefix and are no test.
  std::string_view marker_nodes;  ///< Attributes or annotations before a function...
  std::string_view markers;       ///< ...whose last name is one of these.
  std::string_view call_nodes;    ///< Nodes that start their line...
  std::string_view calls;         ///< ...with one of these words and its arguments.
};

struct Language {
  std::string_view extensions;
  const TSLanguage* (*grammar)() = nullptr;
  std::vector<Rule> rules;
  std::string_view lambdas;  ///< Nameless functions: what they hold is local.
  std::string_view scopes;   ///< Nodes that own definitions without being one; named by their "type" field.
  TestRules tests;
};

/// Null if no grammar is linked in for the file.
const Language* language_of(std::string_view path);

}  // namespace carry::project
