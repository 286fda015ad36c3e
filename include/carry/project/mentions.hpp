#pragma once

#include <string_view>
#include <vector>

// Whole-word search in source files of any language. It parses nothing, so it is cheap.
namespace carry::project {

struct Mention {
  enum class Role {
    use,       ///< As an operand or a member, where nothing is defined.
    unsure,    ///< A use or a definition; only a grammar can tell.
    import,    ///< On a line that imports or includes.
    declares,  ///< Right after a word such as "def", "fun" or "class", or assigned at the start of its line.
    text,      ///< Inside a string.
  };
  Role role = Role::use;
  size_t line = 0;
  std::string_view text;  ///< Its line, trimmed; only the part around it if the line is very long.
};

/// Where `name` stands as a whole word outside comments and docstrings; at most a few hundred places.
std::vector<Mention> mentions(std::string_view path, std::string_view source, std::string_view name);

}  // namespace carry::project
