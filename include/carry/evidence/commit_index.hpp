#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "carry/evidence/sources.hpp"
#include "carry/evidence/work_id.hpp"
#include "carry/text/terms.hpp"

namespace carry::evidence {

/// What a commit says of itself.
struct IndexedCommit {
  const git::Commit* commit = nullptr;
  Terms subject;
  Terms subject_set;
  std::vector<Terms> part_sets;  ///< Of each thing that the subject lists.
  Terms body_set;
  std::vector<WorkId> ids;  ///< Without those that it only announces.
  bool says_finished = false;
  bool says_unfinished = false;  ///< "WIP", "part 1 of 3", "not fixed yet".
  bool says_planned = false;     ///< It plans, prepares or records work rather than doing it.
};

/// What a commit did.
struct CommitEffects {
  bool changes_code = false;  ///< Anything but documents and notes.
  bool changes_documents = false;
  bool changes_tests = false;
  bool is_undone = false;  ///< It is a revert, or has been reverted.
  Terms file_set;          ///< The words in the names of the files that it changed.
};

/// The commits that could have done an item written at some moment, newest first.
struct Window {
  std::vector<const IndexedCommit*> entries;
  const IndexedCommit* own = nullptr;  ///< The commit that wrote the item; the last of `entries`.
  std::unordered_map<std::string, std::vector<const IndexedCommit*>> by_family;
};

/// Whether a file tells of work rather than doing it: a document, or a tracker's own file.
bool is_paperwork(std::string_view path);
/// The words of a file's name and of its folder's, as a set.
Terms name_terms(std::string_view path, Vocabulary& vocabulary);

/// Reads each commit once for all the items of a note.
class CommitIndex {
 public:
  explicit CommitIndex(const Sources& sources);

  Vocabulary& vocabulary() { return vocabulary_; }
  const IndexedCommit& entry(const git::Commit& commit);
  const Window& window(const Then& then);
  const CommitEffects& effects(const git::Commit& commit);
  /// From near 0 for a word that is everywhere in this project's commits and this note, to 1 for a rare one.
  double rarity(Term term);

 private:
  void count_uses();

  const Sources* sources_;
  Vocabulary vocabulary_;
  std::unordered_map<git::Oid, IndexedCommit> entries_;
  std::unordered_map<git::Oid, CommitEffects> effects_;
  std::map<std::pair<git::Oid, bool>, Window> windows_;
  std::unordered_map<Term, size_t> subject_uses_;
  std::unordered_map<Term, size_t> note_uses_;
  std::optional<size_t> subjects_;
};

}  // namespace carry::evidence
