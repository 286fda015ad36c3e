#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::check {

struct NoteSource {
  std::string path;                  ///< From the root; absolute for a memory file outside it.
  std::optional<std::string> bytes;  ///< A draft, in place of what the path holds.
  bool has_file_time = false;        ///< The draft is an edit that will leave the file's time as it is.
  git::Oid private_save;             ///< Its private history ends at this save, and not at the newest.
  /// If given, no line is dated further back than this many saves, and so nothing before them is evidence.
  /// Nor are other notes, which would have to be parsed for each of the many versions checked this way.
  std::optional<size_t> recent_saves;
};

/// Whether the evidence of open questions comes with its telling lines, which only a reader needs.
enum class Excerpts { none, quoted };

/// Checks the notes given, or with none, all that discovery finds. Fails if there is no note or a named
/// one cannot be read; a discovered one that cannot be read becomes a diagnostic.
Result<Report> check_notes(const workspace::Workspace& workspace, std::vector<NoteSource> notes = {},
                           Excerpts excerpts = Excerpts::none);

/// The same as of another snapshot of the workspace's repository, reusing all that it has cached.
Result<Report> check_at(const workspace::Workspace& workspace, git::Snapshot& now,
                        std::vector<NoteSource> notes = {});

}  // namespace carry::check
