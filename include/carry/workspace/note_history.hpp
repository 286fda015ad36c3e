#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "carry/read/note.hpp"
#include "carry/workspace/versions.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::workspace {

/// Where a claim was first written.
struct Then {
  /// The commit whose files the author saw: the one that wrote the line, or for a line not yet committed
  /// the HEAD of its time. No object on an unborn branch or when history is cut short.
  git::Oid commit;
  bool committed = false;     ///< `commit` itself wrote the line, so its own changes may already outdate it.
  bool dismissed = false;     ///< Set by a `checked` comment: only later commits are evidence.
  git::Oid reworded;          ///< Like `commit`, for the line's present wording.
  bool is_cut_short = false;  ///< The line may be older still: the search ended at `commit`.
};

/// How a line read in an earlier version of its note.
struct Wording {
  std::string_view text;
  size_t line = 0;     ///< Its number there.
  size_t version = 0;  ///< For NoteHistory::version.
  git::Oid commit;     ///< The code that this version was written beside.
};

/// Reads a note as `read::parse` does, with what only its repository knows: which of a journal's entries was
/// written last, and whether it is a tracker's file, of which only the tasks are in force.
Result<read::Note> parse_note(const Workspace& workspace, const std::string& path, std::string_view bytes);
/// As of another commit, and of a save on the note's private ref if one is given.
Result<read::Note> parse_note(const Workspace& workspace, const std::string& path, std::string_view bytes,
                              const git::Oid& tip, const git::Oid& private_save);

/// Dates a note's claims by following their lines back through its saved versions.
class NoteHistory {
 public:
  /// `modified` is the file's time, where the text comes from the working tree.
  NoteHistory(const Workspace& workspace, const git::Oid& tip, const std::string& path,
              const read::Note& note, std::optional<int64_t> modified, const git::Oid& private_save = {});

  /// Makes the oldest of that many saves count as the first.
  void look_back_only(size_t saves) { recent_saves_ = saves; }
  bool is_recent_only() const { return recent_saves_ != SIZE_MAX; }

  /// Where the words were first written. They have no sentence if they stand in front matter.
  Then date(Span claimed, std::optional<size_t> in_sentence);
  /// A line in each version that has it, through rewording, newest first. The first is the line as it is.
  const std::vector<Wording>& lineage(size_t line);
  /// The decoded text of a version: 0 is the one being checked, 1 the one before. Null past the oldest.
  const std::string* version(size_t index);

  /// The save that holds the text being checked; nothing if it has changed since.
  const std::optional<SavedVersion>& save() const { return versions_.front().save; }
  /// The code beside which the text being checked was written.
  git::Oid written() const { return versions_.front().beside; }

 private:
  struct Version {
    const VersionText* text = nullptr;
    std::optional<SavedVersion> save;
    git::Oid beside;
    const std::vector<LineSource>* sources = nullptr;  // in the version before
  };

  std::optional<Version> load(size_t saved_index);
  Version* at(size_t index);
  LineSource source(size_t index, size_t line);
  Then then_at(size_t index, size_t reworded) const;

  git::Repository* repository_;
  VersionCache* cache_;
  const read::Note* note_;
  std::optional<VersionText> unsaved_;
  std::vector<LineSource> unsaved_sources_;
  SavedVersions saved_;
  std::deque<Version> versions_;
  size_t next_saved_ = 0;
  size_t recent_saves_ = SIZE_MAX;
  size_t bytes_loaded_ = 0;
  bool exhausted_ = false;
  bool is_cut_short_ = false;
  std::map<size_t, std::vector<Wording>> lineages_;
};

}  // namespace carry::workspace
