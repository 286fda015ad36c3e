#pragma once

#include <unordered_map>
#include <vector>

#include "carry/evidence/document.hpp"
#include "carry/evidence/work_reports.hpp"
#include "carry/git/patch.hpp"

namespace carry::evidence {

/// The searchable text of commits. Each part is read when it is first asked for, once for all notes of a run.
class ChangeTexts {
 public:
  struct Files {
    std::vector<git::Change> changes;  ///< Those that are worth reading. None for a merge.
    Document paths;                    ///< A line for each of them.
  };
  struct Patch {
    Document lines;
    size_t cost = 0;  ///< A measure of the work of reading it.
  };

  explicit ChangeTexts(git::Repository& repository) : reader_(repository) {}

  /// Whether it may be used on a second thread.
  bool is_independent() const { return reader_.is_independent(); }
  const Document& message(const git::Commit& commit);
  const Files& files(const git::Commit& commit);
  /// Of one of the changes that `files` gave.
  const Patch& patch(const git::Change& change);

  KnownReports reports;  ///< Of the other notes. The thread that reads the commits leaves them alone.

 private:
  git::PatchReader reader_;
  std::unordered_map<git::Oid, Document> messages_;
  std::unordered_map<git::Oid, Files> files_;
  std::unordered_map<const git::Change*, Patch> patches_;
};

}  // namespace carry::evidence
