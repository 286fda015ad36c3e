#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carry/git/repository.hpp"

// What a `carry loop` shows of itself to other processes, by files in carry/ under the git directory.
namespace carry::workspace {

/// The path, less its ending, of the files of the loop that runs a role ("" for none) or a carry.
std::string loop_stem_for_role(const git::Repository& repository, std::string_view role);
std::string loop_stem_for_carry(const git::Repository& repository, std::string_view carry);

/// The loop holds a lock on this file for as long as it lives.
inline constexpr const char* loop_lock_ending = ".lock";
/// Holds the number of its latest session.
inline constexpr const char* loop_number_ending = ".number";

struct RunningLoop {
  int process = 0;  ///< 0 if it is in another container.
  int session = 0;  ///< The latest to start; 0 before the first.
};

/// The loop of this worktree that runs the role or the carry; nothing if there is none. It starts no
/// process and writes nothing. A loop must not ask about itself, which would drop its lock.
std::optional<RunningLoop> running_loop(const git::Repository& repository,
                                        const std::optional<std::string>& role,
                                        const std::optional<std::string>& carry);

}  // namespace carry::workspace
