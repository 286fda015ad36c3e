#pragma once

#include <optional>
#include <string>

#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// A short carry that is true of the repository as it stands, with room for what only its author knows.
/// It takes over the open steps and the `blocked` status of the note that it follows, by default the carry.
std::string draft_carry(const workspace::Workspace& workspace);
std::string draft_carry(const workspace::Workspace& workspace, const std::optional<std::string>& follows);

struct WrittenDraft {
  std::string path;
  std::optional<git::Revision> replaced;  ///< The saved version that holds the old text.
  bool keeps_unsaved_text = false;        ///< No save holds the old text, so it stays below the draft.
};

/// Writes that draft to the note that is named, else to the carry, else to a first one. No old text is lost.
Result<WrittenDraft> write_draft(const workspace::Workspace& workspace,
                                 const std::optional<std::string>& argument);

}  // namespace carry::upkeep
