#pragma once

#include <optional>
#include <string>

#include "carry/workspace/workspace.hpp"

namespace carry::restart {

/// The file that is saved and gated, from the root: the argument, else the carry that discovery finds.
/// A link is followed, since committing it would save no text.
Result<std::optional<std::string>> locate_carry(const workspace::Workspace& workspace,
                                                const std::optional<std::string>& argument);

/// Whether the note is ignored and not tracked, so that its saves go to a private ref.
bool is_private(git::Repository& repository, const std::string& path);

enum class NoteState { missing, empty, unsaved, saved };
/// How the file on disk stands to its last save.
NoteState state_of(const workspace::Workspace& workspace, const std::string& path);

}  // namespace carry::restart
