#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carry/check/claim.hpp"
#include "carry/check/question.hpp"
#include "carry/read/note.hpp"

// What a check found, as plain values.
namespace carry::check {

struct Tally {
  size_t holds = 0;
  size_t stale = 0;
  size_t wrong = 0;
  size_t suspect = 0;
  size_t unknown = 0;
  size_t statements = 0;  ///< Those of the `unknown` that are statements, which no check was tried on.

  void add(const Checked& checked);
  void add(Verdict verdict);
  size_t flagged() const { return stale + wrong + suspect; }
  size_t total() const { return holds + flagged() + unknown; }
};

bool is_unchecked_statement(const Checked& checked);

struct NoteReport {
  std::string path;
  read::Note note;
  git::Oid written;    ///< The commit of its last save, or the HEAD of its time; no object if unknown.
  bool saved = false;  ///< The text checked is the text last saved.
  std::optional<int64_t> written_time;
  std::optional<size_t> commits_since;
  std::vector<Checked> claims;          ///< In the order of the text.
  std::vector<Question> questions;      ///< One for each statement, settled or not, in the order of the text.
  std::vector<size_t> unchecked_lines;  ///< First lines of the prose blocks with no claim but statements.
  bool newer_upstream = false;          ///< The upstream branch has changed this note.

  Tally tally() const;
  /// Whether all that these words assert was checked and holds: they have a claim, and each of theirs holds.
  bool is_verified(Span words) const;
};

struct RepositoryState {
  git::Oid head;
  std::optional<std::string> branch;
  std::optional<std::string> upstream;  ///< As "origin/main".
  std::optional<size_t> behind;         ///< Commits behind the upstream, as of the last fetch.
  std::optional<int64_t> fetched_time;
  bool shallow = false;
};

struct Report {
  bool complete = true;     ///< False if the deadline cut the check short.
  bool discovered = false;  ///< The notes were found, not named.
  RepositoryState repository;
  std::vector<NoteReport> notes;
  std::vector<Diagnostic> diagnostics;

  Tally tally() const;
};

/// The questions that are not settled, most in need of a look first.
std::vector<const Question*> open_questions(const Report& report);

}  // namespace carry::check
