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

NoteSort sort_by_name(std::string_view path);
/// Whether a carry's name says no more than that it is one: "HANDOFF.md", but not "HANDOFF-api.md".
bool has_plain_name(std::string_view path);

/// Whether a folder of this name holds templates, samples, prompts or other people's code.
bool holds_no_notes(std::string_view folder_name);
/// Whether a folder of this name holds notes that are no longer kept up.
bool is_archive(std::string_view folder_name);
/// Whether a file's own name, or a folder above it, says so.
bool is_archived(std::string_view path);
/// Whether people keep notes in a folder of this name that git ignores.
bool is_usual_place(std::string_view folder_name);

/// A name's words in lower case. Punctuation, digits and capitals divide them.
std::vector<std::string> name_words(std::string_view name);

/// A note's place among those that differ only by a date or a session's number.
struct SeriesPlace {
  std::string series;
  std::vector<unsigned long> order;  ///< Empty if the path has no date or number.
};
SeriesPlace series_place(std::string_view path);

}  // namespace carry::workspace
