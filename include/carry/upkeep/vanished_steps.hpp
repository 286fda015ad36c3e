#pragma once

#include <string_view>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/read/open_steps.hpp"
#include "carry/workspace/versions.hpp"
#include "carry/workspace/workspace.hpp"

// Open steps that leave a note with no commit or word to account for them. Rewriting a note at every save
// is how work gets forgotten.
namespace carry::upkeep {

/// The open steps of a saved version, which `before` is the report on, that the next version lost. A step is
/// accounted for if that version speaks of it in any wording, if it looked done, if a commit in between
/// speaks of it, or if another document has taken it over.
std::vector<read::OpenStep> vanished_steps(const workspace::Workspace& workspace,
                                           const check::NoteReport& before,
                                           const workspace::SavedVersion& version,
                                           const workspace::SavedVersion& next);

/// The same for the note's last save and a text that is about to replace it, with this commit message.
std::vector<read::OpenStep> steps_about_to_vanish(const workspace::Workspace& workspace,
                                                  const check::NoteReport& next,
                                                  std::string_view save_message);

}  // namespace carry::upkeep
