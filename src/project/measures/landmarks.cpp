#include "carry/project/landmarks.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/project/table.hpp"
#include "carry/text/file_types.hpp"

namespace carry::project {

Landmarks::Landmarks(git::Snapshot& tip) : folders{""} {
  constexpr size_t most_listed = 160;
  constexpr std::ptrdiff_t deepest = 3;
  for (size_t i = 0; i < std::min(folders.size(), most_listed); ++i) {
    const std::string folder = folders[i];
    if (std::ranges::count(folder, '/') > deepest) break;
    for (const git::Entry& entry : tip.list(folder)) {
      if (entry.type == git::EntryType::folder) {
        if (!is_vendored(entry.name + "/x")) folders.push_back(join_path(folder, entry.name));
      } else if (is_data_file(entry.name)) {
        data_files.push_back(join_path(folder, entry.name));
      } else if (is_document(entry.name)) {
        documents.push_back(join_path(folder, entry.name));
      }
    }
  }
}

}  // namespace carry::project
