#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/git/repository.hpp"

// An ignored note is saved to a ref of its own. Each commit there has the previous save as its only
// parent, a tree holding just the note at its path, and the trailer "Carry-Head: HASH".
namespace carry::git {

/// The full name of the ref for a note's path, under refs/carry/.
std::string private_ref(Repository& repository, std::string_view note_path);
/// The newest save there; nothing if the note was never saved privately.
std::optional<Oid> private_tip(Repository& repository, std::string_view note_path);
/// The paths of this worktree's notes that have private saves.
std::vector<std::string> privately_saved(Repository& repository);
/// The HEAD at which a private save was made; nothing on an unborn branch.
std::optional<Oid> saved_at_head(const Commit& save);

/// The value of the last "Key: value" line of a commit's message, in any letter case.
std::optional<std::string> trailer(const Commit& commit, std::string_view key);

}  // namespace carry::git
