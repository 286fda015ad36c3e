#pragma once

#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/workspace/workspace.hpp"

// What passes between roles, for the briefing and the status board.
namespace carry::brief {

/// The messages that arrived or changed since the carry was written; all of them if `carry` is null.
std::vector<std::string> new_messages(const workspace::Workspace& workspace,
                                      const std::vector<std::string>& messages,
                                      const check::NoteReport* carry);

struct Obligation {
  std::string who;  ///< The other side: a role, "you" for the person, another name, or empty for nobody.
  std::string what;
};

/// What the other roles' carries say that they wait for from this role. Their claims are not checked.
std::vector<Obligation> debts_of(const workspace::Workspace& workspace, const std::string& role);

}  // namespace carry::brief
