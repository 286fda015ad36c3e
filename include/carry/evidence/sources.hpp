#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/path.hpp"
#include "carry/git/repository.hpp"
#include "carry/read/note.hpp"
#include "carry/workspace/note_history.hpp"
#include "carry/workspace/roles.hpp"

namespace carry::evidence {

using workspace::Then;

/// Where the evidence for one note's statements is looked for.
struct Sources {
  git::Repository& repository;
  git::Snapshot& now;
  const read::Note& note;
  std::string note_path;
  /// Whether a path is a carry or a standing note.
  std::function<bool(std::string_view)> is_note;
  bool reads_other_notes = true;  ///< Whether what they have since ticked or decided is looked for.
  bool is_in_inbox = workspace::is_message(folder_of(note_path));

  /// The files as they were; null if that is not known.
  git::Snapshot* files(const Then& then) const { return then.commit ? &repository.at(then.commit) : nullptr; }
  /// The commits after `then`, newest first; none if `then` is not known. For a message, those that only
  /// deliver other messages are left out.
  std::vector<const git::Commit*> since(const Then& then) const;
  /// Whether the note is a message, and the path another in its inbox. Were those evidence, each message
  /// would read all the others.
  bool is_fellow_message(std::string_view path) const;
  /// Whether the path is a message that the note's role sent, or that another role got. It answers no wait of
  /// this one.
  bool is_mail_for_another(std::string_view path) const;
};

}  // namespace carry::evidence
