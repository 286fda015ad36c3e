#pragma once

#include "carry/check/paths.hpp"

// What a sentence says of a name in it, and what became of a path. The kinds `path`, `done` and
// `pending` share these.
namespace carry::check {

/// Whether the token is the object of a verb of the cue, alone or in a list: "removed the old `a`, `b`".
bool is_object_of(const read::Sentence& sentence, size_t token, Cue verb);

/// Whether the cue is said of the token: "`a` has been deleted", "`a` (new)".
bool is_subject_of(const read::Sentence& sentence, size_t token, Cue predicate);

/// Whether the token is the old name in "renamed `a` to `b`", "`a` → `b`" or "replaces `a`".
bool is_former_name(const read::Sentence& sentence, size_t token);

/// Whether the sentence tells of the path as finished work, which makes it the `done` kind's.
bool is_delivered(const read::Note& note, const read::Sentence& sentence, size_t token);

/// Whether the line, its column or its heading speaks of something going away, and may mean the token.
bool may_tell_of_removal(const read::Note& note, const read::Sentence& sentence, size_t token);

/// The stale finding for a path that was at `was_at` then and is not there now.
Finding path_is_gone(const Claim& claim, const std::string& was_at, const Then& then, Context& context);

/// Why a path that is in neither tree cannot be judged; nothing if its absence is plain.
std::optional<Finding> excuse_for_absence(std::string_view path, const Located& now, const Then& then,
                                          Context& context);

/// The commit after `then` that brought a path which exists now; null if it is not committed.
const git::Commit* arrival_of(const std::string& path, const Then& then, Context& context);

}  // namespace carry::check
