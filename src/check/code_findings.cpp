#include "check/code_findings.hpp"

#include "carry/check/paths.hpp"
#include "carry/project/sources.hpp"
#include "carry/read/code_words.hpp"

namespace carry::check {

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

Finding no_longer_used(Context& context, const Then& then, const std::string& path, std::string_view word,
                       std::string_view label) {
  Finding found = finding(Verdict::suspect, "unused",
                          fmt::format("{} no longer appears in the code; it was in {}", label, path));
  const auto uses = [&](std::string_view text) { return project::uses_name(path, text, word); };
  cite(found, context.sources.commit_that_ended(then.commit, path, uses), path);
  return found;
}

Finding past_the_bound(std::string_view word) {
  return finding(Verdict::unknown, "bounded", fmt::format("the search for `{}` reached its bound", word));
}

}  // namespace carry::check
