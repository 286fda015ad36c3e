#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/project/outline.hpp"
#include "carry/project/sources.hpp"
#include "carry/read/code_words.hpp"

// What single files say about a name.
namespace carry::project {

/// The name's definition in a file, under its owner if the note gives one. Without a grammar it is
/// the line on which a word such as "def" or "class" stands before it.
std::optional<Definition> definition_in(const SourceFile& file, const read::Name& name, Outlines& outlines);

/// Whether a word such as "def" or "class" stands before the name. It parses nothing.
bool declares(const SourceFile& file, std::string_view name);

/// Whether a line that may have defined the name has left the file. If not, nothing needs parsing.
bool may_have_lost(const ChangedFile& file, std::string_view name);

/// In rising order of what it shows.
enum class Presence { none, imported, quoted, used, unparsed, defined };
Presence presence_in(const SourceFile& file, const read::Name& name, Outlines& outlines);

struct Successor {
  std::string name;
  bool is_rename = false;  ///< It differs only in its name.
};

/// The new definition that stands where a lost one stood, and has its body or part of its name.
std::optional<Successor> successor_of(const Definition& lost, const ChangedFile& file, Outlines& outlines);

}  // namespace carry::project
