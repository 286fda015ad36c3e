// Evidence in the options, routes and values that an item quotes.
#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/check/paths.hpp"
#include "carry/project/outline.hpp"
#include "carry/text/file_types.hpp"
#include "check/kinds/pending/evidence.hpp"

namespace carry::check::pending_kind {
namespace {

// "`--format`" or "`/ask`" has come into the code, or "`YOURID`" has left it.
void weigh_literal(const std::string& literal, Inquiry& inquiry) {
  const FileGrowth* gained = nullptr;
  const FileGrowth* lost = nullptr;
  for (const FileGrowth* file : inquiry.growth.files) {
    if (file->after == nullptr || is_document(file->path) || is_test_file(file->path)) continue;
    const bool was = file->before != nullptr && contains_word(*file->before, literal);
    const bool is = contains_word(*file->after, literal);
    if (was && is) return;
    if (was) lost = file;
    if (is && project::uses_name(file->path, *file->after, literal)) gained = file;
  }
  if ((gained == nullptr) == (lost == nullptr)) return;
  const std::string& path = (gained != nullptr ? gained : lost)->path;
  inquiry.signals.raise(gained != nullptr ? Signal::literal_appeared : Signal::literal_went);
  inquiry.signals.offer(
      {fmt::format("{} is {} {}", literal, gained != nullptr ? "new in" : "gone from", path), nullptr, path,
       literal},
      1.5);
}

}  // namespace

void weigh_literals(Inquiry& inquiry) {
  for (const std::string& literal : inquiry.item.literals) weigh_literal(literal, inquiry);
}

}  // namespace carry::check::pending_kind
