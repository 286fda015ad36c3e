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
    direct,   ///< In a bracket or a row with it: "9 tests (X)".
    close,    ///< "9 tests in X", "X has 9 tests"; only then can the number be wrong.
  };
  std::string path;
  bool is_file = false;
  Link link = Link::nearby;
};

/// The paths named with a figure, the most closely tied first.
std::vector<Subject> named_subjects(const read::Figure& figure, git::Snapshot* before, Context& context);

/// The file, folder or glob that a token names; nothing if there is none.
std::optional<Subject> path_named_by(const read::Token& token, git::Snapshot* before, Context& context);

/// The folder that words such as "my inbox" or "security's inbox" mean.
std::optional<Subject> inbox_named(const read::Sentence& sentence, read::Tokens words, git::Snapshot* before,
                                   Context& context);

inline bool is_inbox(const Subject& subject) {
  return !subject.is_file && (contains_word(subject.path, "inbox") || contains_word(subject.path, "mailbox"));
}

/// The tables that a note names anywhere.
struct NamedTables {
  explicit NamedTables(Context& context);
  std::vector<std::string> paths;
};

/// The folders that bear a figure's noun as their name, and the tables and checklists that its words suggest.
std::vector<Subject> guessed_subjects(const read::Figure& figure, const NamedTables& named, Context& context);

}  // namespace carry::check::count_kind
