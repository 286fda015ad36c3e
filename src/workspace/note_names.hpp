#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a path alone says about a file. These are conventions of tools, not words of a note's language.
namespace carry::workspace {

enum class NoteSort {
  none,
  standing,  ///< A to-do list, status page or inbox.
  progress,  ///< The carry where there is no other, and otherwise a standing note.
  carry,
};

/// A role's name says nothing about its files, even if it is "vendor" or "examples". That holds for the
/// folders in `roles/` and its like, and for the role that is given, wherever its name stands.
NoteSort sort_by_name(std::string_view path, std::string_view role = {});
/// Whether a carry's name says no more than that it is one: "HANDOFF.md", but not "HANDOFF-api.md".
bool has_plain_name(std::string_view path);
/// The "api" of "HANDOFF-api.md"; empty if the name has no such word.
std::string topic_of(std::string_view path);

/// Whether a folder may hold notes that are kept up: not templates, prompts, archives or others' code.
bool may_hold_notes(std::string_view folder, std::string_view role);
/// Whether a file's own name, or a folder above it, says that it is no longer kept up.
bool is_archived(std::string_view path, std::string_view role);
/// Whether people keep notes in a folder of this name that git ignores.
bool is_usual_place(std::string_view folder_name);

/// The "api" of "roles/api/CARRY.md"; empty if the file lies in no such folder.
std::string_view role_folder_of(std::string_view path);

/// A name's words in lower case. Punctuation, digits and capitals divide them.
std::vector<std::string> name_words(std::string_view name);

}  // namespace carry::workspace
