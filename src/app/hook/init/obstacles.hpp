#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carry/app/hook/client.hpp"
#include "carry/git/repository.hpp"

// What keeps a client from running hooks that are installed. These only read: whether to trust a project or
// to widen a sandbox is for the user to decide.
namespace carry::hook {

struct Obstacle {
  std::string path;  ///< The file that causes it, or else the client's hooks; absolute.
  std::string text;  ///< What is in the way, and what the user can do.
};

/// Settings that do not parse, hooks that are switched off, and missing trust.
std::vector<Obstacle> obstacles_to_hooks(const Client& client, const git::Repository& repository);

/// Advice if the client's sandbox keeps a session from saving.
std::optional<std::string> obstacle_to_saving(const Client& client, const git::Repository& repository);

}  // namespace carry::hook
