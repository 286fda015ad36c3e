#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "carry/read/note.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// Finds the evidence that a note names: commits, tests, files, links and quoted output.
class BackingFinder {
 public:
  BackingFinder(const workspace::Workspace& workspace, std::string note_path)
      : workspace_(&workspace), note_path_(std::move(note_path)) {}

  /// What stands behind a sentence, in the block given (its own, or its section's), in that block's record
  /// and in the line over it. A file counts only if it exists and bears on the sentence.
  std::set<std::string> of(const read::Note& note, size_t block, const read::Sentence& claim);

  /// The file that a note's path names, from the root, from the note's folder or by its last parts.
  std::optional<std::string> file_named(const std::string& path);
  git::Snapshot& files() const { return *workspace_->now; }

 private:
  const workspace::Workspace* workspace_;
  std::string note_path_;
  std::optional<std::multimap<std::string_view, const std::string*>> by_name_;
};

}  // namespace carry::upkeep
