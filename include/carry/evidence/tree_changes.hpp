#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "carry/base/jobs.hpp"
#include "carry/evidence/sources.hpp"
#include "carry/evidence/work_reports.hpp"
#include "carry/text/terms.hpp"

namespace carry::evidence {

/// What one file has gained between then and now.
struct FileChange {
  std::string path;
  const std::string* before = nullptr;  ///< Null if it is new or was not read.
  const std::string* after = nullptr;
  bool is_new = false;
  bool may_close_work = false;  ///< It is a note or a document, whose lines may report on work.
  Terms name_set;               ///< The words of a new file's name and folder.
  std::vector<std::pair<std::string_view, Terms>>
      declared;  ///< The names that it newly declares, with their words.
  std::vector<WorkReport> reports;
};

/// The files that have a line of code then and now. A line that only moved has both.
struct LineFate {
  const FileChange* before = nullptr;
  const FileChange* after = nullptr;
};

/// What the whole tree has gained between then and now.
struct TreeChanges {
  std::vector<const FileChange*> files;
  std::unordered_map<Term, std::vector<const FileChange*>> by_name;
  std::unordered_map<Term, std::vector<const FileChange*>> by_declared;
  size_t new_names = 0;  ///< Of files and definitions.
  std::unordered_map<Term, std::vector<const WorkReport*>> reports_by_term;
  std::unordered_map<std::string, std::vector<const WorkReport*>> reports_by_family;

  /// By the line's trimmed text. Few tasks need it, so it is made when first asked for.
  const std::unordered_map<std::string_view, LineFate>& line_fates();
  std::unordered_map<std::string_view, LineFate> fates;
};

/// Compares the trees of then and now, once for all the items that share a then.
class TreeChangeReader {
 public:
  TreeChangeReader(const Sources& sources, Vocabulary& vocabulary, KnownReports& known_reports)
      : sources_(&sources), vocabulary_(&vocabulary), known_reports_(&known_reports) {}

  /// Lists the files, and starts reading them on a second thread. Their declarations and reports are there
  /// only after `finish`.
  TreeChanges& since(const Then& then);
  void finish();

 private:
  /// What is read from a file's bytes, before its words become terms.
  struct Reading {
    FileChange* file = nullptr;
    std::vector<std::string_view> declared;
    std::optional<ChangedReports>* reports = nullptr;
  };

  const FileChange& open(const git::Change& change, git::Snapshot& before, std::vector<Reading>& unread);

  const Sources* sources_;
  Vocabulary* vocabulary_;
  KnownReports* known_reports_;
  std::map<git::Oid, TreeChanges> changes_;
  std::map<std::pair<std::string, git::Oid>, FileChange> files_;
  size_t bytes_read_ = 0;
  std::deque<std::vector<Reading>> readings_;
  std::deque<Jobs> jobs_;  // one for each of those
};

}  // namespace carry::evidence
