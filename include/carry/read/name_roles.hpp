#pragma once

#include "carry/read/note.hpp"

// What a sentence says of a name in it.
namespace carry::read {

/// Code, a link or a path.
bool is_listed_name(const Token& token);

/// Whether the token is the object of a verb of the cue, alone or in a list: "removed the old `a`, `b`".
bool is_object_of(const Sentence& sentence, size_t token, Cue verb,
                  bool (*is_member)(const Token&) = is_listed_name);

/// Whether the cue is said of the token: "`a` has been deleted", "`a` (new)".
bool is_subject_of(const Sentence& sentence, size_t token, Cue predicate);

/// Whether the token is the old name in "renamed `a` to `b`", "`a` → `b`" or "replaces `a`".
bool is_former_name(const Sentence& sentence, size_t token);

/// Whether the sentence tells of the path as finished work.
bool is_delivered(const Note& note, const Sentence& sentence, size_t token);

/// Whether the line, its column or its heading speaks of something going away, and may mean the token.
bool may_tell_of_removal(const Note& note, const Sentence& sentence, size_t token);

}  // namespace carry::read
