#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/read/note.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::upkeep {

/// The curated files: every document that is no note, log or archive. They are read on first use.
class Homes {
 public:
  explicit Homes(const workspace::Workspace& workspace) : workspace_(&workspace) {}

  /// The curated file, other than the note, that says what the sentence says, in nearly the same words.
  std::optional<std::string> of(const read::Note& note, const std::string& note_path,
                                const read::Sentence& sentence);

 private:
  struct Document {
    std::string path;
    std::optional<std::string> text;  ///< In lower case.
  };

  std::vector<Document>& documents();
  const std::string& text_of(Document& document);

  const workspace::Workspace* workspace_;
  std::optional<std::vector<Document>> documents_;
};

}  // namespace carry::upkeep
