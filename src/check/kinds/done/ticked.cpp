// A box that is ticked although the task's file is as it was.
#include <fmt/format.h>

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/done/done.hpp"

namespace carry::check::done_kind {

Finding check_ticked(const DoneClaim& claim, const std::string& path, Context& context) {
  git::Repository& repository = context.repository;
  const Wording& first =
      context.history
          .lineage(context.note.lines.line_of(context.note.block_of(context.sentence(claim)).span.begin))
          .back();
  const git::Commit* const written = contains(first.text, "[ ]") ? repository.commit(first.commit) : nullptr;
  if (written == nullptr)
    return finding(Verdict::unknown, "no-evidence",
                   fmt::format("the task was never seen open, so any change to {} may have done it", path));
  // The commit that wrote the task may have done it too.
  const git::Oid before = written->parents.empty() ? git::Oid{} : written->parents.front();
  const auto touching = git::commits_touching(repository, before, context.now.commit(), path);
  const auto is_it = [&](const git::Dirty& dirty) { return is_within(dirty.path, path); };
  if (!touching.empty() ||
      (context.now.is_working_tree() && std::ranges::any_of(repository.status(), is_it))) {
    const git::Commit* const change = touching.empty() ? nullptr : touching.front();
    Finding found =
        finding(Verdict::unknown, "changed",
                fmt::format("{} was changed by {}, which may have done it", path, check::describe(change)));
    cite(found, change, path);
    return found;
  }
  Finding found = finding(
      Verdict::suspect, "untouched",
      fmt::format("nothing has changed {} since this task was written in {}", path, written->id.brief()));
  found.evidence.push_back({.path = path, .summary = "the same then and now"});
  found.verify = {"git", "log", "--oneline", fmt::format("{}..HEAD", written->id.brief()), "--", path};
  return found;
}

}  // namespace carry::check::done_kind
