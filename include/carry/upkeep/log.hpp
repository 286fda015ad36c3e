#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/read/open_steps.hpp"
#include "carry/workspace/workspace.hpp"

// How well each past version of a note held up.
namespace carry::upkeep {

/// A statement that a reader judged stale.
struct JudgedStale {
  size_t line = 0;
  std::string text;
  std::string message;  ///< With the reader's reason and citations.
};

struct GradedVersion {
  git::Revision revision;
  std::string subject;
  int64_t saved_time = 0;
  size_t bytes = 0;
  git::Oid replaced_by;               ///< No object for the version that still stands.
  int64_t stood = 0;                  ///< Seconds until it was replaced, or until now.
  std::optional<size_t> commits;      ///< Those made while it stood.
  std::optional<check::Tally> tally;  ///< At its last moment; nothing if it could not be checked.
  std::string problem;                ///< Why not.
  /// The open steps that the next version left out, with no commit or word to account for them.
  std::vector<read::OpenStep> vanished;
  std::vector<JudgedStale> judged_stale;
};

struct NoteLog {
  std::string path;
  bool is_private = false;
  bool complete = true;                 ///< False if older versions may be missing.
  std::vector<GradedVersion> versions;  ///< Newest first.

  check::Tally tally() const;
  /// The versions that had an untrue claim.
  size_t misleading() const;
};

using Progress = std::function<void(size_t done, size_t total)>;

/// Fails if the note has no saved version.
Result<NoteLog> grade_versions(const workspace::Workspace& workspace, const std::string& path,
                               const Progress& progress = {});

}  // namespace carry::upkeep
