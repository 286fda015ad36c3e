#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carry/app/hook/client.hpp"
#include "carry/git/repository.hpp"

// What `carry init` does.
namespace carry::hook {

struct InitRequest {
  /// Empty: those in use when installing, and all of them otherwise.
  std::vector<const Client*> clients;
  bool dry_run = false;
  bool mcp = false;  ///< Also register the MCP server; when uninstalling, take out only that.
};

/// What was done about one file or hook.
struct Step {
  enum class Type { created, changed, moved, removed, unchanged, works, failed };
  Type type = Type::unchanged;
  std::string path;  ///< From the root where it lies below it.
  std::string detail;
};

struct InitReport {
  std::vector<Step> steps;
  std::vector<std::string> to_do;  ///< What is left for the user.
};

/// A file that cannot be changed is a failed step, is left as it was, and does not stop the others.
InitReport install(git::Repository& repository, const InitRequest& request);
/// With clients named, git's hooks stay.
InitReport uninstall(git::Repository& repository, const InitRequest& request);
/// Runs each installed hook as its caller would, but none of the user's own commands beside it.
InitReport try_hooks(git::Repository& repository, const InitRequest& request);

/// The text that teaches an agent to write and save a carry.
std::string_view instructions();

}  // namespace carry::hook
