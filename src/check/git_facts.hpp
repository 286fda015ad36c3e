#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/git/landing.hpp"
#include "carry/git/message.hpp"
#include "carry/git/remotes.hpp"

// What the kinds about git's own state ask of a repository.
namespace carry::check {

using CommitList = std::vector<const git::Commit*>;

/// Refs and dirty files have no history, so they count only when the check is of the present.
bool is_of_present(const Context& context);
Finding unknown_in_the_past();
/// `unknown`, for the repository's latest gap.
Finding unknown_for_gap(const Context& context);

/// Whether a commit changes anything but carries and standing notes. A merge does not by itself.
bool holds_work(const git::Commit& commit, Context& context);
CommitList work_among(const CommitList& commits, Context& context);
/// Whether the commit could have outdated a claim, rather than being known to its author already.
bool is_news(const git::Commit& commit, const Then& then, Context& context);
/// Whether the line was written in this very checkout, so that what git does not share would show here.
bool is_written_here(const Then& then, Context& context);

/// Where merged work should be: the named branch; else the default branch, HEAD and the other lasting
/// branches. Each comes with its remote copies. `source` is left out.
std::vector<git::Ref> merge_targets(std::string_view named, std::string_view source, Context& context);

/// Whether work is merged into the branch again and again: the default branch, develop and their like.
bool is_lasting(const git::Ref& branch, git::Repository& repository);

/// The revert of a commit, unless its change has been made again since, under whatever subject; else null.
const git::Commit* standing_revert(const git::Commit& commit, const git::Oid& tip, Context& context);

/// Whether `target` has gone on to change files of this work, as a squash with edits of its own would have.
bool may_be_squashed(const CommitList& work, const git::Oid& target, Context& context);

/// For pushed work: `unknown` if the words name a remote or a branch to push to, and that one lacks it.
std::optional<Finding> pushed_only_elsewhere(const git::Oid& tip, std::string_view remote,
                                             std::string_view branch, Context& context);

/// When a claim's line was written, in seconds since the epoch; nothing if that is not known.
std::optional<int64_t> time_of(const Then& then, Context& context);
/// Whether the line is not committed yet, and no commit has come since it was written.
bool is_just_written(const Then& then, const Context& context);

/// The first merge that is wanted: since `then` or shortly before it, in HEAD or the default branch.
std::optional<git::MergeRecord> find_merge(const std::function<bool(const git::MergeRecord&)>& is_wanted,
                                           const Then& then, Context& context);
/// The commit that last merged a branch; null if none. A merge of its upstream into itself is none.
const git::Commit* merge_of_branch(std::string_view branch, const Then& then, Context& context);

}  // namespace carry::check
