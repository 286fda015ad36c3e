#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "carry/read/note.hpp"
#include "carry/workspace/line_match.hpp"
#include "carry/workspace/versions.hpp"

namespace carry::workspace {

/// Where a claim was first written.
struct Then {
  /// The commit whose files the author saw: the one that wrote the line, or for a line not yet committed
  /// the HEAD of its time. No object on an unborn branch or when history is cut short.
  git::Oid commit;
  bool committed = false;  ///< `commit` itself wrote the line, so its own changes may already outdate it.
  bool dismissed = false;  ///< Set by a `checked` comment: only later commits are evidence.
  git::Oid reworded;       ///< Like `commit`, for the line's present wording.
};

/// How a line read in an earlier version of its note.
struct Wording {
  std::string text;
  size_t line = 0;     ///< Its number there.
  size_t version = 0;  ///< For NoteHistory::version.
  git::Oid commit;     ///< The code that this version was written beside.
};

/// Dates a note's claims by following their lines back through its saved versions.
class NoteHistory {
 public:
  /// `modified` is the file's time, where the text comes from the working tree.
  NoteHistory(git::Repository& repository, const git::Oid& tip, const std::string& path,
              const read::Note& note, std::optional<int64_t> modified, const git::Oid& private_save = {});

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
  struct Text {
    std::string decoded;
    std::vector<std::string_view> lines;
  };
  struct Version {
    std::shared_ptr<const Text> text;
    std::optional<SavedVersion> save;
    git::Oid beside;
    std::shared_ptr<const std::vector<LineSource>> sources;  // in the version before
  };

  static std::shared_ptr<const Text> text_of(std::string decoded);
  std::optional<Version> load(size_t saved_index);
  Version* at(size_t index);
  LineSource source(size_t index, size_t line);
  Then then_at(size_t index, size_t reworded) const;

  git::Repository* repository_;
  const read::Note* note_;
  SavedVersions saved_;
  std::deque<Version> versions_;
  size_t next_saved_ = 0;
  bool exhausted_ = false;
  std::map<size_t, std::vector<Wording>> lineages_;
};

}  // namespace carry::workspace
