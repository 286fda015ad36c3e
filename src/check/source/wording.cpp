#include "check/source/wording.hpp"

#include "carry/check/paths.hpp"
#include "carry/read/code_words.hpp"

namespace carry::check::source {

Finding allowing_for_history(Finding found, const read::Token& token) {
  if (found.verdict == Verdict::stale && !found.correction && token.stance.work == read::Work::done) {
    found.verdict = Verdict::suspect;
  }
  return found;
}

std::vector<std::string> files_near(const Claim& claim, Context& context) {
  std::vector<std::string> paths = read::sure_paths(context.sentence(claim), claim.token);
  if (paths.empty()) {
    if (auto above = read::path_above(context.note, context.sentence(claim)))
      paths.push_back(std::move(*above));
  }
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (Located file = locate(path, context.now, context)) files.push_back(std::move(file.path));
  }
  return files;
}

}  // namespace carry::check::source
