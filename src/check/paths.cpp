#include "carry/check/paths.hpp"

#include "carry/base/path.hpp"
#include "carry/project/sources.hpp"

namespace carry::check {

Located locate(std::string_view path, git::Snapshot& files, Context& context) {
  return context.sources.locator.locate(path, folder_of(context.note_path), files);
}

std::vector<std::string> expand_glob(std::string_view glob, git::Snapshot& files, Context& context) {
  return context.sources.locator.expand(glob, folder_of(context.note_path), files);
}

}  // namespace carry::check
