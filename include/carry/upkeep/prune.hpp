#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/upkeep/rewrite.hpp"
#include "carry/workspace/workspace.hpp"

// The forgetting policy.
namespace carry::upkeep {

/// Text that would go, were it not for something that the user can mend.
struct Kept {
  enum class Why { rule, lesson, unsaved, suspect };
  Why why = Why::rule;
  size_t line = 0;  ///< In the note before pruning.
  std::string text;
};

struct Pruning {
  Rewrite rewrite;
  size_t items = 0;       ///< Settled items removed.
  size_t entries = 0;     ///< Superseded journal entries removed, wholly or in part.
  size_t open_items = 0;  ///< Pending items that a stub leaves to git.
  std::vector<Kept> kept;
  bool refused = false;                  ///< No stub was made, because of what is `kept`.
  std::optional<git::Revision> held_by;  ///< The saved version that has all that is removed.
};

/// Plans to remove settled items and superseded journal entries. Nothing is written.
Result<Pruning> prune(const workspace::Workspace& workspace, const std::string& path);

/// Plans to leave only a stub of pointers. Nothing is written.
Result<Pruning> prune_to_stub(const workspace::Workspace& workspace, const std::string& path);

/// "3 settled items and 2 superseded journal entries"
std::string removed_text(size_t items, size_t entries);

/// What `carry prune` would take out of a checked note, as "3 settled items and 2 superseded journal
/// entries (1.4 KB)". Nothing if it would take nothing. It runs no check of its own.
std::optional<std::string> prune_summary(const workspace::Workspace& workspace,
                                         const check::NoteReport& note);

}  // namespace carry::upkeep
