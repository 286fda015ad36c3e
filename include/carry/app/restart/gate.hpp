#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/read/front_matter.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::restart {

/// The moment after which a save counts.
struct Baseline {
  git::Oid head;  ///< No object on an unborn branch.
  /// The private refs' tips then. Where they are not known, the HEAD that a private save records decides.
  std::optional<std::vector<git::Oid>> private_tips;
  /// Other branches' tips then. Checking one out or merging it saves nothing.
  std::vector<git::Oid> other_tips;
};

Baseline baseline_now(git::Repository& repository);
/// From a commit on a branch or on the note's private ref. A hash of zeros stands before all commits.
Result<Baseline> baseline_at(git::Repository& repository, std::string_view revision,
                             const std::optional<std::string>& path);
/// The revision that gives `baseline_at` the present moment.
std::string mark(git::Repository& repository, const std::optional<std::string>& path);

struct Gate {
  bool is_open = false;
  std::string reason;  ///< Why it is open or shut, naming the note.
  git::Oid save;       ///< The newest save after the baseline, if there is one.
  bool asks_for_restart = false;
  read::Status status = read::Status::active;  ///< The saved carry's, if the gate is open.
};

/// Open only if git shows the carry saved after the baseline, and it is neither empty nor edited since.
Gate judge_gate(const workspace::Workspace& workspace, const std::string& path, const Baseline& since);

}  // namespace carry::restart
