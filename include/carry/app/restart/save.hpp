#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/report/style.hpp"
#include "carry/upkeep/warning.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::restart {

/// Paths are as the user typed them.
struct SaveRequest {
  std::optional<std::string> note;  ///< By default, the carry.
  std::vector<std::string> with;    ///< Further files and folders to commit.
  bool is_checkpoint = false;
  bool force = false;                  ///< Overrules untrue and unanswered lines, and never a credential.
  std::optional<std::string> message;  ///< In place of the usual subject.
  std::chrono::milliseconds patience = std::chrono::seconds(30);  ///< For a lock of git's.
};

struct Saved {
  git::Oid commit;
  std::optional<std::string> private_ref;  ///< Where it went, if the note is private.
  std::vector<std::string> remarks;        ///< What else happened that its author should know.
  std::string hook_output;
};

struct SaveOutcome {
  std::string path;    ///< The note's, from the root.
  std::string folder;  ///< The caller's, from the root.
  bool is_checkpoint = false;
  std::optional<check::Report> report;  ///< On the text last checked; nothing if the save ended before that.
  std::vector<upkeep::Warning> warnings;
  /// Or why it was not. An error's further lines are git's and its hooks' own.
  Result<Saved> saved;
};

/// The whole of a save: checks the note, and commits the very text that it checked. It prints nothing, and
/// fails only if it cannot run at all. After a refusal the index is as it was. To survive Ctrl-C in good
/// order, the caller holds an os::SignalTrap.
Result<SaveOutcome> save(const workspace::Place& place, const SaveRequest& request);

/// For a loop: commits the note at `path`, from the root, whatever it claims, unless it holds a credential.
/// `recovered` says how the session ended that did not live to save it.
Result<Saved> save_unchecked(const workspace::Place& place, const std::string& path,
                             const SaveRequest& request, const std::optional<std::string>& recovered);

/// The flagged claims and the warnings, as whole lines.
std::string findings_text(const SaveOutcome& outcome, const report::Style& style);
/// "Saved HANDOFF.md in 625e305; ..." with its remarks, or "HANDOFF.md was not saved: ...", as whole lines.
std::string result_text(const SaveOutcome& outcome, const report::Style& style);

/// "2 files left uncommitted: a, b"; nothing if the tree is clean.
std::optional<std::string> uncommitted_work(const workspace::Place& place);

}  // namespace carry::restart
