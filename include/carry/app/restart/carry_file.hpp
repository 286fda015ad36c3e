#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/workspace/workspace.hpp"

namespace carry::restart {

inline constexpr std::string_view no_carry_found =
    "no carry found; write one (`carry new --write` drafts it) or name it";

/// The file that is saved and gated, from the root: the argument, else the carry that discovery finds.
/// A link is followed, since committing it would save no text.
Result<std::optional<std::string>> locate_carry(const workspace::Workspace& workspace,
                                                const std::optional<std::string>& argument);

/// Whether the note's saves go to a private ref: it is not tracked, and git ignores it or it was saved there
/// before. So it stays private on a branch that lacks the ignore rule.
bool is_private(git::Repository& repository, const std::string& path);

enum class NoteState { missing, empty, unsaved, saved };
/// How the file on disk stands to its last save.
NoteState state_of(const workspace::Workspace& workspace, const std::string& path);

}  // namespace carry::restart
