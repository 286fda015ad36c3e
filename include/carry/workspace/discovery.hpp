#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/workspace/workspace.hpp"

namespace carry::workspace {

/// The notes that a session inherits, as paths from the root.
struct Notes {
  std::vector<std::string> carries;
  std::vector<std::string> standing;
  std::vector<Diagnostic> remarks;  ///< On a role that may be mistyped, and on files that were passed over.
};

/// From the configuration, or else by the usual names. With a role, other roles' notes are left out.
Notes find_notes(const Workspace& workspace);
Notes find_notes(const Workspace& workspace, git::Snapshot& files);

/// Whether a path is a carry or a standing note of any role, judged by its name and the configuration.
bool is_note(const Config& config, std::string_view path);

/// Whether a path is a task tracker's file, and no carry or progress note as well.
bool is_task_file(const Config& config, std::string_view path);

/// The carry that a command works on: the argument, a running loop's note, the configured path (which need
/// not exist yet) or the only one found. Nothing if there is none; an error that names them if several
/// qualify.
Result<std::optional<std::string>> find_carry(const Workspace& workspace,
                                              const std::optional<std::string>& argument = {});

/// Configured paths and globs, with `{role}` filled in (any role if none is given), as existing files.
std::vector<std::string> expand(const Workspace& workspace, const std::vector<std::string>& patterns);

}  // namespace carry::workspace
