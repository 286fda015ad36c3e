#pragma once

#include <string>
#include <vector>

#include "carry/observe/record.hpp"
#include "carry/workspace/workspace.hpp"

namespace carry::check {

struct ForgeLook {
  std::vector<std::string>
      lines;  ///< For the user: what each request and issue is, or why that is not known.
  bool complete = true;
};

/// Asks the forge about the requests and issues that the notes name, and records its replies.
Result<ForgeLook> observe_forge(const workspace::Workspace& workspace, observe::Record& record);

}  // namespace carry::check
