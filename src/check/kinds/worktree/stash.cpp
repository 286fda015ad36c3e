#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/git/refs.hpp"
#include "check/git_facts.hpp"
#include "check/kinds/worktree/worktree.hpp"

namespace carry::check::worktree_kind {
namespace {

constexpr size_t longest_description = 80;

// Whether the entry could be the one meant: it has the path, and it is no younger than the line.
bool fits(const git::Move& entry, std::string_view path, const Then& then, Context& context) {
  if (!path.empty()) {
    return std::ranges::any_of(
        git::stashed_paths(context.repository, entry.to), [&](const std::string& stashed) {
          return is_within(stashed, path) || stashed.ends_with(fmt::format("/{}", path));
        });
  }
  const git::Commit* const made = context.repository.commit(entry.to);
  const git::Commit* const written = then.committed ? context.repository.commit(then.commit) : nullptr;
  return made == nullptr || written == nullptr || made->time <= written->time;
}

}  // namespace

std::optional<Finding> check_stash(const WorktreeClaim& claim, const Then& then, Context& context) {
  if (!is_of_present(context)) return unknown_in_the_past();
  const auto& stash = git::reflog(context.repository, "refs/stash");
  const std::string_view path = claim.path;
  const size_t position = claim.position.value_or(0);
  const auto is_meant = [&](const git::Move& entry) { return fits(entry, path, then, context); };
  if (position < stash.size() && is_meant(stash[position])) {
    return finding(
        Verdict::holds, "stashed",
        fmt::format("stash@{{{}}} is \"{}\"", position, shortened(stash[position].why, longest_description)));
  }
  const auto entry = std::ranges::find_if(stash, is_meant);
  const size_t index = static_cast<size_t>(entry - stash.begin()) + (path.empty() ? position : 0);
  Finding found;
  if (index < stash.size()) {
    found = finding(claim.position ? Verdict::stale : Verdict::holds, "shifted",
                    fmt::format("that work is now stash@{{{}}}", index));
    found.was = claim.position ? std::to_string(position) : "";
    found.now = std::to_string(index);
    found.evidence.push_back({stash[index].to, std::string(path), stash[index].why});
  } else if (!is_written_here(then, context)) {
    return finding(Verdict::unknown, "not-shared",
                   "a stash stays in the clone that made it, and this line was written in another");
  } else {
    const std::string message = stash.empty()  ? "the stash is empty"
                                : path.empty() ? "no stash entry from that time is left"
                                               : fmt::format("no stash entry touches {}", path);
    found = finding(claim.position ? Verdict::stale : Verdict::suspect, "unstashed", message);
    found.evidence.push_back(
        {.path = std::string(path),
         .summary = fmt::format("the stash has {}", counted(stash.size(), "entry", "entries"))});
  }
  found.verify = {"git", "stash", "list", "--stat"};
  return found;
}

}  // namespace carry::check::worktree_kind
