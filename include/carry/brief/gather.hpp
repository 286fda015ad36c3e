#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carry/brief/roles.hpp"
#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

// What a fresh session is told, as plain values. briefing words them.
namespace carry::brief {

/// On the commit of a carry that its session did not live to save; any value will do.
inline constexpr std::string_view recovered_trailer = "Carry-Recovered";

/// How a loop passes `Briefing::work_left` to its session's start hook, a line each.
inline constexpr const char* work_left_variable = "CARRY_WORK_LEFT";

struct PinnedRules {
  std::string path;
  std::string text;
};

/// A document that the carry's `load` list names.
struct LoadedDocument {
  std::string path;
  bool exists = true;
  bool uncommitted = false;          ///< It has changes that no commit holds.
  std::vector<git::Commit> commits;  ///< Those that changed it since the carry was written, newest first.
  /// Those between the carry's last two saves, which its author may never have read.
  std::vector<git::Commit> meanwhile;
};

struct Briefing {
  int64_t time = 0;                     ///< When it was gathered, in seconds since the epoch.
  std::string root;                     ///< Set if the session stands in another folder than the root.
  std::optional<std::string> carry;     ///< The carry's path, if there is exactly one.
  std::vector<std::string> candidates;  ///< The carries, if several qualify.
  std::optional<std::string> expected;  ///< The configured path, if no carry is there yet.
  bool searched = false;                ///< Whether the three above are known.
  bool recovered = false;               ///< Its last save has the `recovered_trailer`.
  std::vector<PinnedRules> pinned;
  std::optional<check::Report> report;  ///< Nothing if no check ran, or none has finished yet.
  std::optional<read::Note> unchecked;  ///< The carry as written, until there is a report on it.
  size_t unread_bytes = 0;              ///< What a very long carry has beyond `unchecked`.
  std::vector<git::Commit> since;       ///< The newest few commits of work since the carry was written.
  size_t saves_among_them = 0;          ///< Commits that change only notes, and were passed over.
  std::string role;                     ///< The one asked for, or else the carry's; may be empty.
  std::vector<std::string> new_messages;
  std::vector<Obligation> debts;
  std::vector<std::string> ended_waits;  ///< A line each, with the answer.
  std::vector<std::string> remarks;      ///< On a role that may be mistyped, and on files passed over.
  std::vector<LoadedDocument> load;
  std::vector<std::string> warnings;    ///< The audit's, one line each.
  std::optional<std::string> prunable;  ///< What `carry prune` would remove from the carry.
  std::vector<std::string> work_left;   ///< Why the loop did not believe the carry's `status: done`.
  std::vector<std::string> problems;    ///< What could not be done, and why.

  /// The report on the carry; null if there is none.
  const check::NoteReport* checked_carry() const;
};

struct BriefingRequest {
  std::optional<std::string> carry;         ///< From the root; by default, the one that discovery finds.
  std::optional<std::string> config_fault;  ///< With one, the session is told of it, and nothing is checked.
  /// Called after each stage with what there is so far, for a caller that may not be able to wait.
  std::function<void(const Briefing&)> on_progress;
};

/// Never fails: what goes wrong becomes one of the `problems`. It stops at the repository's deadline.
Briefing gather_briefing(const workspace::Workspace& workspace, const BriefingRequest& request = {});

}  // namespace carry::brief
