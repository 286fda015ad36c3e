#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

// Branches, the stash, reflogs and git notes.
namespace carry::git {

/// "main" for refs/heads/main, "origin/main" for refs/remotes/origin/main.
std::string_view short_name(std::string_view ref);

/// Local branches, then remote-tracking ones.
const std::vector<Ref>& branches(Repository& repository);
inline bool is_remote(const Ref& ref) {
  return ref.name.starts_with("refs/remotes/");
}
/// The local branch of that name, then each remote's.
std::vector<Ref> branches_named(Repository& repository, std::string_view name);
/// The short name of the branch that work is merged into: the remote's default, else a usual name.
std::optional<std::string> default_branch(Repository& repository);
/// Whether this worktree or another has the branch checked out.
bool is_checked_out(Repository& repository, std::string_view branch);

/// A ref's move, as this clone recorded it.
struct Move {
  Oid to;
  std::string why;   ///< Such as "commit: Add a parser" or "checkout: moving from a to b".
  int64_t time = 0;  ///< 0 if it is not known.
};
/// The latest moves of HEAD or of a ref given in full, newest first. Clones do not share these.
const std::vector<Move>& reflog(Repository& repository, const std::string& ref);
/// Where a branch stood when HEAD last left it; nothing if it was never checked out here.
std::optional<Oid> last_seen_tip(Repository& repository, std::string_view branch);

/// With the commit that each leads to.
std::vector<Ref> tags(Repository& repository);

/// Whether the repository has linked worktrees, each with uncommitted work of its own.
bool has_linked_worktrees(Repository& repository);

/// The paths that a stash entry changes or holds untracked.
std::vector<std::string> stashed_paths(Repository& repository, const Oid& stash);

/// The text that a notes ref, given in full, attaches to a commit; null if none.
const std::string* attached_note(Repository& repository, std::string_view notes_ref, const Oid& commit);

}  // namespace carry::git
