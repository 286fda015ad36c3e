#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/read/trackers.hpp"

// The two ways in which a tracker's own conventions show whether a task is done.
namespace carry::check::tracker_kind {

/// For a tracker that writes a summary beside each plan that it has executed.
class Summaries {
 public:
  Summaries(const read::Tracker& tracker, Context& context);

  /// The task is a plan, or a phase that has some. Nothing if it has no plan's file.
  std::optional<Finding> judge(const read::TrackedTask& task) const;

 private:
  struct Plan {
    std::string path;
    std::string summary;  ///< Empty if there is none.
  };

  Context* context_;
  std::map<std::string, Plan> plans_;  // by id
};

/// For a tracker whose users name a task's id in the commits that work on it.
class NamingCommits {
 public:
  NamingCommits(const read::Tracker& tracker, Context& context) : tracker_(&tracker), context_(&context) {}

  /// Nothing if the commits show nothing against the task's status.
  std::optional<Finding> judge(const read::TrackedTask& task, const Then& then);

 private:
  std::optional<Finding> judge_open(const read::TrackedTask& task, const Then& then);
  std::optional<Finding> judge_done(const read::TrackedTask& task, const Then& then);
  const std::vector<std::string>& ids_of(const git::Commit& commit);
  bool is_work(std::string_view path) const;
  bool does_work(const git::Commit& commit) const;
  bool was_open(const std::string& id, const Then& then);

  const read::Tracker* tracker_;
  Context* context_;
  std::map<git::Oid, std::vector<std::string>> ids_;       // by commit
  std::map<git::Oid, std::vector<std::string>> open_ids_;  // likewise, in this file as it was there
};

}  // namespace carry::check::tracker_kind
