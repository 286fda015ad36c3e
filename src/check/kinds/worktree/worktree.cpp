#include "check/kinds/worktree/worktree.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"
#include "carry/git/history.hpp"
#include "carry/git/refs.hpp"
#include "check/git_facts.hpp"

namespace carry::check::worktree_kind {
namespace {

Verdict verdict_for(const WorktreeClaim& claim) {
  return claim.is_implied ? Verdict::suspect : Verdict::stale;
}

// What differs from HEAD apart from notes, tracked files first.
std::vector<const git::Dirty*> dirty_work(Context& context) {
  std::vector<const git::Dirty*> dirty;
  for (const git::Dirty& entry : context.repository.status()) {
    if (!context.is_note(entry.path)) dirty.push_back(&entry);
  }
  std::stable_partition(dirty.begin(), dirty.end(),
                        [](const git::Dirty* entry) { return !entry->untracked; });
  return dirty;
}

std::string account_of(const std::vector<const git::Dirty*>& dirty) {
  if (dirty.size() == 1)
    return fmt::format("{} {}", dirty.front()->path,
                       dirty.front()->untracked ? "is untracked" : "has uncommitted changes");
  return fmt::format("{} and {} have uncommitted changes", dirty.front()->path,
                     counted(dirty.size() - 1, "other file"));
}

Finding check_clean(const WorktreeClaim& claim, Context& context) {
  constexpr size_t most_cited = 3;
  const size_t gaps = context.repository.gaps();
  const auto dirty = dirty_work(context);
  if (context.repository.gaps() != gaps) return unknown_for_gap(context);
  if (dirty.empty()) return finding(Verdict::holds, "clean", "nothing but notes is uncommitted");
  Finding found =
      finding(dirty.front()->untracked ? Verdict::suspect : verdict_for(claim), "dirty", account_of(dirty));
  found.verify = {"git", "status", "--short"};
  for (size_t i = 0; i < std::min(dirty.size(), most_cited); ++i) cite(found, nullptr, dirty[i]->path);
  return found;
}

// The commits that could have taken the work in, oldest first: the line's own, and those since.
CommitList commits_from(const Then& then, Context& context) {
  CommitList commits = context.since(then);
  if (const git::Commit* const own = then.committed ? context.repository.commit(then.commit) : nullptr)
    commits.push_back(own);
  std::ranges::reverse(commits);
  return commits;
}

// Work is often committed just before the note that still calls it uncommitted.
const git::Commit* commit_just_before(const Then& then, Context& context) {
  constexpr int64_t moments = 600;
  const git::Commit* const own = then.committed ? context.repository.commit(then.commit) : nullptr;
  const git::Commit* const parent =
      own != nullptr && !own->parents.empty() ? context.repository.commit(own->parents.front()) : nullptr;
  return parent != nullptr && own->time - parent->time <= moments && holds_work(*parent, context) ? parent
                                                                                                  : nullptr;
}

bool is_in_stash(std::string_view path, Context& context) {
  return std::ranges::any_of(git::reflog(context.repository, "refs/stash"), [&](const git::Move& entry) {
    return std::ranges::any_of(git::stashed_paths(context.repository, entry.to),
                               [&](const std::string& stashed) { return is_within(stashed, path); });
  });
}

std::optional<Finding> check_gone(const WorktreeClaim& claim, std::string_view path, const Then& then,
                                  Context& context) {
  if (!context.now.is_working_tree()) return unknown_in_the_past();
  if (claim.is_implied) return std::nullopt;
  if (!is_written_here(then, context))
    return finding(Verdict::unknown, "not-shared",
                   "uncommitted work stays in its own checkout, and this line was written in another");
  // Work that is put aside, or lies in another worktree, is still uncommitted.
  const bool may_be_aside = git::has_linked_worktrees(context.repository) || is_in_stash(path, context);
  Finding found = finding(
      may_be_aside ? Verdict::suspect : Verdict::stale, "clean",
      path.empty() ? "nothing but notes is uncommitted" : fmt::format("{} has no uncommitted changes", path));
  found.evidence.push_back({.path = std::string(path), .summary = "the same as in HEAD"});
  found.verify = {"git", "status", "--short"};
  return found;
}

std::optional<Finding> check_any_uncommitted(const WorktreeClaim& claim, const Then& then, Context& context) {
  if (const auto dirty =
          context.now.is_working_tree() ? dirty_work(context) : std::vector<const git::Dirty*>();
      !dirty.empty()) {
    return finding(Verdict::holds, "dirty", account_of(dirty));
  }
  const CommitList commits = commits_from(then, context);
  const auto first =
      std::ranges::find_if(commits, [&](const git::Commit* commit) { return holds_work(*commit, context); });
  const git::Commit* const taken = first != commits.end() ? *first : commit_just_before(then, context);
  // "Commit the work" may be about work that is yet to be done, so only the line's own commit outdates it.
  if (taken == nullptr || (claim.is_implied && taken->id != then.commit))
    return check_gone(claim, "", then, context);
  const bool is_proven = first != commits.end() && context.now.is_working_tree();
  Finding found = finding(is_proven ? verdict_for(claim) : Verdict::suspect, "committed",
                          fmt::format("{}work was committed in {}",
                                      context.now.is_working_tree() ? "nothing is uncommitted now; " : "",
                                      check::describe(taken)));
  cite(found, taken);
  return found;
}

bool is_meant_by(std::string_view changed, std::string_view path) {
  return is_within(changed, path) || changed.ends_with(fmt::format("/{}", path));
}

std::optional<Finding> check_uncommitted_path(const WorktreeClaim& claim, const Then& then,
                                              Context& context) {
  const Located located = locate(claim.path, context.now, context);
  const std::string path(located ? located.path : claim.path);
  if (located.status == Located::Status::outside || path == context.note_path) return std::nullopt;
  if (!located && claim.is_implied) return std::nullopt;
  const auto is_meant = [&](const auto& change) {
    return located ? is_within(change.path, path) : is_meant_by(change.path, path);
  };
  if (context.now.is_working_tree() && std::ranges::any_of(context.repository.status(), is_meant)) {
    return finding(Verdict::holds, "dirty", fmt::format("{} has uncommitted changes", path));
  }
  for (const git::Commit* commit : commits_from(then, context)) {
    if (commit->parents.size() > 1 || std::ranges::none_of(context.repository.changes(commit->id), is_meant))
      continue;
    Finding found = finding(verdict_for(claim), "committed",
                            fmt::format("{} was committed in {}", path, check::describe(commit)));
    cite(found, commit, located ? path : "");
    return found;
  }
  if (!located || context.repository.is_ignored(path)) return std::nullopt;
  return check_gone(claim, path, then, context);
}

std::optional<Finding> check(const WorktreeClaim& claim, const Then& then, Context& context) {
  if (claim.says == Says::stashed) return check_stash(claim, then, context);
  if (claim.says == Says::clean)
    return context.now.is_working_tree() ? check_clean(claim, context) : unknown_in_the_past();
  const size_t gaps = context.repository.gaps();
  auto found = claim.path.empty() ? check_any_uncommitted(claim, then, context)
                                  : check_uncommitted_path(claim, then, context);
  return found && is_flagged(found->verdict) && context.repository.gaps() != gaps ? unknown_for_gap(context)
                                                                                  : found;
}

}  // namespace

Kind describe() {
  return {.name = "worktree",
          .traits = {.is_git_state = true, .is_uncommitted_state = true},
          .start = with_functions<WorktreeClaim, recognise, check>};
}

}  // namespace carry::check::worktree_kind
