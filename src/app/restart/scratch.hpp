#pragma once

#include <string>
#include <string_view>

#include "carry/git/repository.hpp"

namespace carry::restart {

/// A lock, a marker or a text set aside, of this worktree's.
inline std::string scratch_path(const git::Repository& repository, std::string_view name) {
  return fmt::format("{}/carry/{}", repository.git_dir(), name);
}

/// Rewritten at every private save, which moves no HEAD, so that a waiting loop knows when to look.
inline constexpr std::string_view private_save_marker = "last-private-save";

}  // namespace carry::restart
