#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "carry/git/repository.hpp"
#include "carry/os/process.hpp"

namespace carry::git {

/// One run of a git command that writes.
struct WriteCall {
  std::vector<std::string> arguments;
  std::string input;
  std::map<std::string, std::string> environment;
  std::chrono::milliseconds patience{};
  bool needs_quiet_branch = false;    ///< Give up if a merge, rebase or the like begins meanwhile.
  std::function<Result<>()> prepare;  ///< Runs before each attempt.
};

/// Runs it, and again while it loses a race with another git process. Any other status but 0 is an error.
Result<os::Completed> write_with(Repository& repository, const WriteCall& call);

}  // namespace carry::git
