#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace carry::project {

struct Definition {
  enum class Type { function, type, constant, field, module };
  Type type = Type::function;
  std::string name;
  std::string owner;  ///< The class, receiver, namespace or object around it; empty at the top level.
  size_t line = 0;
  size_t end_line = 0;
  std::optional<std::string> value;  ///< The initialiser as written, where it is a short expression.
  bool is_placeholder = false;       ///< A body that is empty of work: pass, todo!(), "not implemented".
};

/// What one source file defines. A mention in a comment, string or import defines nothing.
struct Outline {
  std::vector<Definition> definitions;
  size_t tests = 0;         ///< Test declarations of the language's usual frameworks.
  bool has_errors = false;  ///< Part did not parse, so an absent name proves nothing.
};

/// Whether a grammar is linked in for the file's language.
bool has_grammar(std::string_view path);

/// Nothing without a grammar.
std::optional<Outline> outline(std::string_view path, std::string_view source);

/// Keeps outlines by content, so that no text is parsed twice.
class Outlines {
 public:
  /// Null without a grammar.
  const Outline* of(std::string_view path, std::string_view source);
  /// Parses two versions of a file at the same time, for `of` to find.
  void prepare(std::string_view path, std::string_view before, std::string_view after);

 private:
  std::map<std::tuple<std::string, size_t, size_t>, std::optional<Outline>> known_;
};

/// Whether `name` stands as a whole word outside comments, in any language. It parses nothing.
bool uses_name(std::string_view path, std::string_view source, std::string_view name);

}  // namespace carry::project
