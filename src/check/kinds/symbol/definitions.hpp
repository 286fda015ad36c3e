#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/project/outline.hpp"
#include "carry/read/code_words.hpp"
#include "check/source/search.hpp"

// What single files say about a name.
namespace carry::check::symbol_kind {

/// The name's definition in a file, under its owner if the note gives one. Without a grammar it is
/// the line on which a word such as "def" or "class" stands before it.
std::optional<project::Definition> definition_in(const source::File& file, const read::Name& name);

/// Whether a word such as "def" or "class" stands before the name. It parses nothing.
bool declares(const source::File& file, std::string_view name);

/// Whether a line that may have defined the name has left the file. If not, nothing needs parsing.
bool may_have_lost(const source::ChangedFile& file, std::string_view name);

/// In rising order of what it shows.
enum class Presence { none, imported, quoted, used, unparsed, defined };
Presence presence_in(const source::File& file, const read::Name& name);

struct Successor {
  std::string name;
  bool is_rename = false;  ///< It differs only in its name.
};

/// The new definition that stands where a lost one stood, and has its body or part of its name.
std::optional<Successor> successor_of(const project::Definition& lost, const source::ChangedFile& file);

}  // namespace carry::check::symbol_kind
