#pragma once

#include "carry/evidence/clues.hpp"
#include "carry/evidence/commit_index.hpp"
#include "carry/evidence/retrieval.hpp"
#include "carry/evidence/sources.hpp"
#include "carry/evidence/task.hpp"
#include "carry/evidence/tree_changes.hpp"

// The sources of evidence that an item is done, one file each.
namespace carry::evidence {

/// The commit whose words are closest to a task's.
struct CommitMatch {
  const git::Commit* commit = nullptr;
  Terms shared_set;  ///< With its subject.
  double closeness = 0;
};

/// An item, and what has happened since it was written.
struct Inquiry {
  Span span;
  Task task;
  Then then;
  const Window& window;
  TreeChanges& tree;
  CommitIndex& commits;
  const Sources& sources;
  Clues clues;
  /// Set when the item asks for nothing but a file to come or go, and that has happened.
  bool is_proven = false;
  /// A path that the item asks for and that is still absent.
  std::string missing_path;

  CommitMatch match;

  /// Whether a commit did the sort of thing that could finish the item.
  bool could_finish(const IndexedCommit& entry) const;
  /// Whether a commit says that it is only a part of the work, or is that of a sub-task.
  bool leaves_unfinished(const IndexedCommit& entry) const;
};

/// Weighs the paths and identifiers that the task names. Only this can prove it done.
void weigh_names(Inquiry& inquiry);
/// Weighs all else that bears on the task itself, among it the changes that the search found for it.
void weigh_task(Inquiry& inquiry, const std::vector<Candidate>& candidates, const git::Oid& last_save);
/// Decides, when all is weighed, whether the lead is good enough to be cited for a flag.
void weigh_lead(Inquiry& inquiry);

void weigh_ids(Inquiry& inquiry);
void weigh_commit_words(Inquiry& inquiry, const std::vector<Candidate>& found);
void weigh_new_words(Inquiry& inquiry);
void weigh_snippet(Inquiry& inquiry);
void weigh_other_notes(Inquiry& inquiry);

/// Empty, all comments, or functions with no work in them.
bool is_placeholder_file(const std::string& path, git::Snapshot& files);

enum class Presence { none, placeholder, used, defined };
/// How a source file holds a name. A comment does not.
Presence presence_in(const std::string& path, const std::string* source, const std::string& name);

/// How much of some terms a set holds, counting rare ones for more.
struct Overlap {
  double shared = 0;
  double total = 0;
  size_t count = 0;

  /// One word, or a few common ones, never make a close match.
  double share() const {
    constexpr double worth_of_lone_word = 0.6;
    constexpr double unshared_weight = 0.4;
    return (count < 2 ? worth_of_lone_word : 1) * shared / (total + unshared_weight);
  }
};
Overlap overlap(const Terms& wanted_set, std::initializer_list<const Terms*> sets, CommitIndex& commits);

}  // namespace carry::evidence
