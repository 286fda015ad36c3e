#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

// What in a note's text stands in the way of saving it.
namespace carry::restart {

/// The claims that are proven untrue, unless all that proves it is uncommitted work outside `with`, which in
/// a shared tree may be a peer's.
std::vector<const check::Checked*> objections(const check::NoteReport& note,
                                              const std::vector<std::string>& with);

/// Whether uncommitted work disproves words that the last save lacks, and there is no peer whose work it
/// could be. Such words were untrue of the tree as their author left it.
bool has_new_line_against_own_work(const workspace::Workspace& workspace, const check::NoteReport& note);

/// The lines that are flagged as suspect, that the note's last save had too, and that no reader has answered
/// for.
std::vector<size_t> lines_carried_unanswered(const workspace::Workspace& workspace,
                                             const check::NoteReport& note);

/// Names the lines that hold a credential, without repeating it. `whose` is "it", or a file's name.
std::optional<Error> credential_objection(std::string_view text, std::string_view whose);

/// The same for the changed files that a save takes along. In one that is no note, only a credential that is
/// not committed yet counts, and outside a `.env` file only one of a certain format.
std::optional<Error> credential_in_files(const workspace::Workspace& workspace,
                                         const std::vector<std::string>& paths);

}  // namespace carry::restart
