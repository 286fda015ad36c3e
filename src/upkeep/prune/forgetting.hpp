#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "carry/upkeep/prune.hpp"
#include "upkeep/homes.hpp"
#include "upkeep/layout.hpp"

// One pass of the forgetting policy over a checked note.
namespace carry::upkeep {

/// The lines of a note's last saved version: all that may be removed from it.
class SavedText {
 public:
  SavedText(const workspace::Workspace& workspace, const std::string& path);

  const std::optional<git::Revision>& revision() const { return revision_; }
  /// The first of the lines that the saved version lacks.
  std::optional<size_t> first_unsaved(const read::Note& note, Lines lines) const;

 private:
  std::optional<git::Revision> revision_;
  std::unordered_set<std::string> lines_;
};

struct Forgetting {
  std::vector<bool> gone;  ///< By line number.
  size_t items = 0;
  size_t entries = 0;
  std::vector<Kept> kept;
};

Forgetting forget(const check::NoteReport& checked, const SavedText& saved, Homes& homes);

/// Also removes the headings, table headers and blank lines that the removed lines leave without a purpose.
void tidy(const read::Note& note, const SavedText& saved, std::vector<bool>& gone);

/// A line with its line end.
Span whole_line(const read::Note& note, size_t line);

}  // namespace carry::upkeep
