#pragma once

#include <map>
#include <optional>
#include <string>

#include "carry/check/check.hpp"

namespace carry::upkeep {

/// Tells the corrections that rest on an uncommitted change. In a shared tree that may be a peer's
/// experiment, and the note would be left untrue when it is discarded.
class UncommittedGrounds {
 public:
  UncommittedGrounds(const workspace::Workspace& workspace, const check::Report& report)
      : workspace_(&workspace), report_(&report) {}

  bool bear(const check::NoteReport& note, const check::Checked& checked);

 private:
  const std::map<std::string, std::string>& committed_wordings();

  const workspace::Workspace* workspace_;
  const check::Report* report_;
  /// By claim, what its words would be by HEAD alone.
  std::optional<std::map<std::string, std::string>> wordings_;
};

}  // namespace carry::upkeep
