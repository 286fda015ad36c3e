#pragma once

#include <string>

#include "carry/app/cli/command.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::cli {

/// The NOTE argument, else the carry, else the only standing note.
inline Result<std::string> named_note(const workspace::Workspace& workspace, const Arguments& arguments) {
  const auto carry = workspace::find_carry(workspace, arguments.one("NOTE"));
  if (!carry) return fail(carry.error());
  if (*carry) return **carry;
  const auto standing = workspace::find_notes(workspace).standing;
  if (standing.size() == 1) return standing.front();
  if (standing.empty()) return fail("no note found: name one, or start one with 'carry new --write'");
  return fail("no carry found: name a note, such as {}", standing.front());
}

}  // namespace carry::cli
