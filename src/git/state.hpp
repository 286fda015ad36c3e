#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "carry/git/message.hpp"
#include "carry/git/refs.hpp"
#include "carry/git/remotes.hpp"
#include "carry/git/repository.hpp"
#include "git/graph.hpp"
#include "git/path_log.hpp"
#include "git/status.hpp"
#include "git/store.hpp"

namespace carry::git {

struct Repository::State {
  /// A submodule shares the gaps of the repository that holds it.
  State(Opened opened, Deadline until, std::shared_ptr<Gaps> shared_gaps)
      : location(std::move(opened.location)),
        supplier(std::move(opened.supplier)),
        deadline(until),
        gaps(std::move(shared_gaps)),
        store(*supplier, *gaps, location, deadline),
        graph(store),
        status(location, *gaps, deadline) {}

  static Result<std::unique_ptr<Repository>> open(const std::string& folder, Deadline deadline,
                                                  std::shared_ptr<Gaps> gaps);
  /// Null, with a gap, if it is not checked out.
  Repository* submodule(const std::string& path);

  Location location;
  std::unique_ptr<Supplier> supplier;
  Deadline deadline;
  std::shared_ptr<Gaps> gaps;
  Store store;
  Graph graph;
  Status status;
  PathLog path_log;

  Oid head;
  std::optional<std::string> branch;
  std::optional<std::vector<Ref>> refs;
  std::optional<std::vector<Ref>> branches;
  std::optional<std::string> default_branch;  ///< Empty if there is none.
  std::optional<std::vector<Remote>> remotes;
  std::unordered_map<Oid, Remembered<std::vector<const Commit*>>> unpushed;
  std::map<std::pair<Oid, Oid>, Remembered<std::vector<MergeRecord>>> merges;
  std::map<std::string, std::vector<Move>> reflogs;
  std::map<std::string, std::optional<Oid>, std::less<>> revisions;
  std::map<std::string, bool, std::less<>> ignored;
  std::unordered_map<Oid, std::unique_ptr<Snapshot>> snapshots;
  std::unique_ptr<Snapshot> working_tree;
  std::map<std::pair<Oid, Oid>, Remembered<std::vector<Change>>> tree_changes;
  std::unordered_map<Oid, Remembered<std::vector<Change>>> working_changes;
  std::map<std::string, Remembered<std::unique_ptr<Repository>>> submodules;
};

}  // namespace carry::git
