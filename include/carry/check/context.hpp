#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/claim.hpp"
#include "carry/git/repository.hpp"
#include "carry/read/note.hpp"
#include "carry/workspace/config.hpp"
#include "carry/workspace/note_history.hpp"

namespace carry::project {
class Sources;
}

namespace carry::check {

using workspace::NoteHistory;
using workspace::Then;
using workspace::Wording;

struct RunServices;
struct NoteServices;

/// What a check may look at. One lives as long as its note is being checked.
struct Context {
  git::Repository& repository;
  git::Snapshot& now;  ///< The working tree, or the commit of `--at`; `now.commit()` is the tip.
  const workspace::Config& config;
  const read::Note& note;
  std::string note_path;
  NoteHistory& history;
  /// Whether a path is a carry or a standing note.
  std::function<bool(std::string_view)> is_note;
  std::vector<Diagnostic>& diagnostics;
  RunServices& run;      ///< See check/services.hpp.
  NoteServices& shared;  ///< Likewise, for this note alone.
  project::Sources& sources;

  const read::Sentence& sentence(const Claim& claim) const {
    return note.sentences.at(claim.sentence.value());
  }
  const read::Token& token(const Claim& claim) const { return sentence(claim).tokens.at(claim.token); }
  /// The files as they were; null if that is not known.
  git::Snapshot* files(const Then& then) const { return then.commit ? &repository.at(then.commit) : nullptr; }
  /// The commits after `then`, newest first; none if `then` is not known.
  const std::vector<const git::Commit*>& since(const Then& then) const {
    return repository.commits_between(then.commit ? then.commit : now.commit(), now.commit());
  }
};

}  // namespace carry::check
