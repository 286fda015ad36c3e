#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/check/context.hpp"
#include "carry/git/landing.hpp"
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

/// The first merge that is wanted: since `then` or shortly before it, in HEAD or the default branch.
std::optional<git::MergeRecord> find_merge(const std::function<bool(const git::MergeRecord&)>& is_wanted,
                                           const Then& then, Context& context);
/// The commit that last merged a branch; null if none. A merge of its upstream into itself is none.
const git::Commit* merge_of_branch(std::string_view branch, const Then& then, Context& context);

/// Whether a request's repository, as the note gives it, may be this one.
bool may_be_this_repository(std::string_view address, Context& context);

}  // namespace carry::check
