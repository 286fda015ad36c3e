#pragma once

#include <string>
#include <vector>

#include "carry/evidence/work_id.hpp"
#include "carry/read/note.hpp"
#include "carry/text/terms.hpp"

namespace carry::evidence {

/// A path or identifier that an item names.
struct Name {
  enum class Wish { none, create, remove };
  std::string text;
  bool is_path = false;
  bool is_sure = false;  ///< As PathMention::sure.
  bool is_glob = false;
  bool in_head = false;
  Wish wish = Wish::none;
  std::string path_then;      ///< Where it was found when the task was written; empty if nowhere.
  std::string path_now;       ///< Likewise, now. For a glob, both are its first match.
  bool is_ambiguous = false;  ///< It fits several files.
  bool is_missing = false;    ///< It would be in this repository, and is not.
};

/// What sort of act would finish an item.
enum class Action { build, fix, document, plan, test, observe, decide, commit, publish };

/// One piece of pending work, as far as its words tell.
struct Task {
  size_t block = 0;
  size_t sentence = 0;  ///< Its first.
  Terms head;           ///< What it is: its title, or its first clause.
  Terms detail;         ///< The rest.
  std::vector<Name> names;
  std::vector<std::string_view> snippet;  ///< The telling lines of the code that is fenced below it.
  std::optional<WorkId> id;               ///< Its own, near its start.
  std::optional<WorkId> group_id;         ///< That of the heading, parent or position line over it.
  Action action = Action::build;
  bool is_position = false;           ///< "Phase: 2 of 5", "Status: ready to plan".
  bool is_finished_position = false;  ///< "Status: phase complete": only later work outdates it.
  bool is_understated = false;        ///< A remark that the note does not mark as work.
  bool is_hinted = false;             ///< Its words only hint at work: "Users can't export".
  bool is_unbegun = false;            ///< It says that the work has not started, so any start outdates it.
  bool is_under_way = false;
  bool is_distant = false;  ///< In a backlog, or under "later".
  bool is_hedged = false;
  bool is_numbered = false;
  bool is_order = false;           ///< It starts as a task does: "Add ...".
  bool states_lack = false;        ///< Its own words say that something is missing or still to do.
  bool is_done_elsewhere = false;  ///< In a browser, a console or a conversation.
  bool is_habit = false;
  bool is_move = false;
  bool asks_for_new = false;   ///< "Add ...", "not started": a file that it names is likely to be the work.
  bool asks_for_more = false;  ///< Words follow an "and" or a comma: "Add `a.py` and wire it in".
};

}  // namespace carry::evidence
