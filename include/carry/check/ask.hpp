#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/check/check.hpp"

namespace carry::check {

/// Which of the open questions to ask.
struct Selection {
  std::optional<size_t> line;  ///< Only the statements on this line.
  std::optional<size_t> limit;
  bool with_settled = false;  ///< Add the settled statements after them, as training needs.
};

struct CommitOutline {
  git::Commit commit;
  std::vector<QuotedLine> body;
  std::vector<git::Change> changes;  ///< Less vendored files. Only some commits have them listed.
};

/// All that a reader is given.
struct Asking {
  Report report;
  std::vector<Question> questions;     ///< Most in need of a look first, with their evidence quoted.
  std::vector<CommitOutline> commits;  ///< Those that are cited and the latest others, oldest first.
};

/// Checks the notes as `check_notes` does, and gathers the material for what is left to judge.
Result<Asking> ask(const workspace::Workspace& workspace, std::vector<NoteSource> notes,
                   const Selection& selection = {});

}  // namespace carry::check
