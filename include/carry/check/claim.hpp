#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/base/span.hpp"
#include "carry/git/types.hpp"
#include "carry/text/encoding.hpp"

namespace carry::check {

enum class Verdict { holds, stale, wrong, suspect, unknown };

std::string_view name_of(Verdict verdict);
constexpr bool is_proven(Verdict verdict) {
  return verdict == Verdict::stale || verdict == Verdict::wrong;
}
constexpr bool is_flagged(Verdict verdict) {
  return is_proven(verdict) || verdict == Verdict::suspect;
}

/// What a verdict rests on.
enum class Basis {
  none,         ///< Nothing: the verdict is `unknown`.
  proof,        ///< An exact check against git or a file: `holds`, `stale` or `wrong`.
  observation,  ///< A recorded run or a service's reply that is still current: `holds` or `stale`.
  evidence,     ///< Commits, hunks and other notes that bear on it: `suspect`.
  answer,       ///< A reader's recorded judgement: `holds` or `suspect`.
};

/// Empty for `none`.
std::string_view name_of(Basis basis);

/// What code outside a kind's folder may know of the kind. It never goes by the kind's name.
struct Traits {
  bool is_task = false;           ///< Work still to do; flagged when it looks done.
  bool is_finished_work = false;  ///< Work said to be done.
  bool is_count = false;          ///< A figure that can be counted again.
  bool is_value = false;          ///< What a file sets a name to.
  bool is_conclusion = false;     ///< Rests on other claims.
  bool is_name = false;       ///< That something of this name is there: a file, a line, a symbol, a command.
  bool is_path = false;       ///< That a file or folder is there.
  bool is_line = false;       ///< A place within a file.
  bool is_git_state = false;  ///< About commits, branches or reviews, which git can settle for certain.
  bool is_uncommitted_state = false;  ///< About what is not committed, which saving a note changes.
  bool is_statement = false;          ///< Whatever a sentence says beyond its exact claims.
};

/// Something a note says that could be checked. Each kind derives a struct with its own operands.
struct Claim {
  /// The words that carry it. A claim of a few tokens is as old as these words are on its line; one
  /// that spans a clause or more is as old as its line, however reworded.
  Span span;
  std::optional<size_t> sentence;  ///< Nothing for a declaration in front matter.
  size_t token = 0;                ///< Its main token in that sentence.
};

struct Evidence {
  git::Oid commit;      ///< No object for a path alone.
  std::string path;     ///< May be empty.
  std::string summary;  ///< The commit's subject, or what was seen.
  bool uncommitted = false;
};

struct Finding {
  Verdict verdict = Verdict::unknown;
  std::string reason;   ///< A short stable word for scripts: "renamed", "recounted", "shallow".
  std::string message;  ///< What is true now, as a fact that can stand in the claim's place.
  std::optional<std::string> was;
  std::optional<std::string> now;
  std::vector<Evidence> evidence;
  std::vector<std::string> verify;   ///< A git command that shows it, as arguments.
  std::optional<Edit> correction;    ///< What makes the note true again; only with a proven verdict.
  Basis by = Basis::proof;           ///< An exact check need not set it: see `fit_to_basis`.
  std::vector<std::string> observe;  ///< The `carry observe` command that would settle it, as arguments.
  /// The words tell of something done, and it never happened or was undone. Without this, words in a past
  /// tense are taken for history, which later changes leave true.
  bool refutes_event = false;
  bool is_from_score = false;  ///< The fitted model raised this suspicion, and no rule.
};

/// A claim with its finding.
struct Checked {
  std::string id;  ///< Unique in a report; stable while the claim's words are.
  std::string_view kind;
  Claim claim;
  Finding finding;
  git::Oid then;                        ///< No object if unknown.
  std::vector<std::string> depends_on;  ///< Ids of the claims that it rests on.

  const Traits& traits() const;
};

/// A finding with no more than its words.
Finding finding(Verdict verdict, std::string reason, std::string message);

/// Turns a proof that the claim is untrue into a suspicion, which corrects nothing. Others stay as they are.
void demote(Finding& finding);

/// Weakens the verdict to what its basis may give, and names the basis that is left: an exact check that
/// ends in `suspect` rests on evidence, and `unknown` on nothing. Every reported finding has been through it.
void fit_to_basis(Finding& finding);

/// Adds a commit as evidence and, if it is the first, the command that shows it. A null commit stands
/// for an uncommitted change to the path.
void cite(Finding& finding, const git::Commit* commit, std::string_view path = {});

/// `71c0f3e "Add retry budget"`, or "an uncommitted change" for null.
std::string describe(const git::Commit* commit);

}  // namespace carry::check
