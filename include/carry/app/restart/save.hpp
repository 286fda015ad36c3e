#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::restart {

struct SaveRequest {
  std::string path;               ///< From the root.
  std::vector<std::string> with;  ///< Further files and folders to commit, from the root.
  bool is_checkpoint = false;
  std::optional<std::string> message;    ///< In place of the usual subject.
  std::optional<std::string> recovered;  ///< How the session ended that did not live to save.
  std::chrono::milliseconds patience = std::chrono::seconds(30);  ///< For a lock of git's.
};

/// The claims that stand in the way of a save: those proven untrue, unless all that proves it is
/// uncommitted work that this save leaves alone, which in a shared tree may be a peer's.
std::vector<const check::Checked*> objections(const check::NoteReport& note,
                                              const std::vector<std::string>& with);

/// Why the carry cannot be saved now, whatever it claims.
std::optional<Error> obstacle(const workspace::Workspace& workspace, const SaveRequest& request);

struct Saved {
  git::Oid commit;
  std::optional<std::string> private_ref;  ///< Where it went, if the note is ignored.
  std::vector<std::string> remarks;        ///< What else happened that its author should know.
  std::string hook_output;
};

/// Commits the carry without checking its claims. After a failure the note is on disk as written and the
/// index is as it was. An error's further lines are git's and its hooks' own.
Result<Saved> commit_carry(const workspace::Place& place, const SaveRequest& request);

/// "2 files left uncommitted: a, b"; nothing if the tree is clean.
std::optional<std::string> uncommitted_work(const workspace::Place& place);

}  // namespace carry::restart
