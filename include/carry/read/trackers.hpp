#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/read/note.hpp"

// The files in which task trackers keep their tasks. The formats are listed in src/read/trackers/formats.cpp.
namespace carry::read {

/// One tracker's format. Lists are separated by spaces, and patterns are RE2's, in any letter case.
struct Tracker {
  std::string_view name;
  std::string_view files;  ///< Globs from the root. None reaches into the tracker's archive.
  /// Each Markdown file is one task, with a line or a key that gives its status. Otherwise its boxes are.
  bool has_file_per_task = false;
  std::string_view status_map;  ///< In a YAML file, the key under which ids are mapped to statuses.
  std::string_view done;        ///< Statuses of finished work, in lower case, with "-" between words.
  std::string_view set_aside;   ///< Statuses that say neither done nor to do. All others are open.
  std::string_view id;          ///< At the start of a task's text or file name; its groups make up the id.
  std::string_view mention;     ///< Such an id in a commit's subject.
  /// Where a plan is a file "ID...PLAN" in some folder below `plans`, and is executed once "ID...SUMMARY" is.
  std::string_view plans;
  std::string_view plan_ending;
  std::string_view summary_ending;
  size_t most_files = 8;  ///< Of more, only the latest and those that commits name are checked.

  /// In lower case, without leading zeros, and with "-" between its groups; empty if there is none.
  std::string id_in(std::string_view text) const;
  std::vector<std::string> ids_mentioned_in(std::string_view subject) const;
  Box box_of(std::string_view status) const;
  /// By the status of a file that is one task; nothing if it has none.
  std::optional<Box> box_of_file(std::string_view text) const;
};

/// Null for a path that is no tracker's.
const Tracker* tracker_of(std::string_view path);

/// The folder that holds all of the tracker's own files: "backlog" for "backlog/tasks/task-1.md".
std::string_view tracker_home(std::string_view path);

/// Takes all but a tracker's tasks out of force. The rest of such a file is a proposal or a template's text.
void keep_to_tasks(Note& note);

}  // namespace carry::read
