#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/read/figure.hpp"

namespace carry::check::count_kind {

/// A file, folder or glob that a figure may be about.
struct Subject {
  enum class Link {
    unnamed,  ///< Guessed from the figure's noun, or named elsewhere in the note.
    nearby,   ///< In the same sentence or the line above.
    direct,   ///< "9 tests in X", "X has 9 tests".
    bare,     ///< Direct, and no other word narrows what is counted; only then can the number be wrong.
  };
  std::string path;
  bool is_file = false;
  Link link = Link::nearby;
};

/// The paths named with a figure, the most closely tied first.
std::vector<Subject> named_subjects(const read::Figure& figure, git::Snapshot* before, Context& context);

/// The tables that a note names anywhere.
struct NamedTables {
  explicit NamedTables(Context& context);
  std::vector<std::string> paths;
};

/// The folders that bear a figure's noun as their name, and the tables and checklists that its words suggest.
std::vector<Subject> guessed_subjects(const read::Figure& figure, const NamedTables& named, Context& context);

}  // namespace carry::check::count_kind
