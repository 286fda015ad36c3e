#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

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
  Terms name_set;  ///< The words of a new file's name and folder.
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
  TreeChangeReader(const Sources& sources, Vocabulary& vocabulary)
      : sources_(&sources), vocabulary_(&vocabulary) {}

  TreeChanges& since(const Then& then);

 private:
  const FileChange& read(const git::Change& change, git::Snapshot& before);
  void read_declarations(FileChange& file);

  const Sources* sources_;
  Vocabulary* vocabulary_;
  std::map<git::Oid, TreeChanges> changes_;
  std::map<std::pair<std::string, git::Oid>, FileChange> files_;
  size_t bytes_read_ = 0;
};

}  // namespace carry::evidence
