// Evidence in the options, routes and values that an item quotes.
#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/evidence/inquiry.hpp"
#include "carry/project/outline.hpp"
#include "carry/text/file_types.hpp"

namespace carry::evidence {
namespace {

// "`--format`" or "`/ask`" has come into the code, or "`YOURID`" has left it.
void weigh_literal(const std::string& literal, Inquiry& inquiry) {
  const FileChange* gained = nullptr;
  const FileChange* lost = nullptr;
  for (const FileChange* file : inquiry.tree.files) {
    if (file->after == nullptr || is_paperwork(file->path) || is_test_file(file->path)) continue;
    const bool was = file->before != nullptr && contains_word(*file->before, literal);
    const bool is = contains_word(*file->after, literal);
    if (was && is) return;
    if (was) lost = file;
    if (is && project::uses_name(file->path, *file->after, literal)) gained = file;
  }
  if ((gained == nullptr) == (lost == nullptr)) return;
  const std::string& path = (gained != nullptr ? gained : lost)->path;
  inquiry.clues.raise(gained != nullptr ? Feature::literal_appeared : Feature::literal_went);
  inquiry.clues.offer({fmt::format("{} is {} {}", literal, gained != nullptr ? "new in" : "gone from", path),
                       nullptr, path, literal},
                      1.5);
}

}  // namespace

void weigh_literals(Inquiry& inquiry) {
  for (const std::string& literal : inquiry.task.literals) weigh_literal(literal, inquiry);
}

}  // namespace carry::evidence
