#include "app/restart/loop_lock.hpp"

#include <algorithm>
#include <cstdio>

#include "carry/os/file.hpp"
#include "carry/workspace/running_loop.hpp"

namespace carry::restart {
namespace {

using workspace::loop_lock_ending;
using workspace::loop_number_ending;
constexpr const char* session_ending = ".session";
constexpr const char* stop_ending = ".stop";
constexpr const char* briefing_ending = ".briefing.md";

/// Says whether it was there.
bool remove_marker(const std::string& path) {
  return std::remove(path.c_str()) == 0;
}

}  // namespace

std::vector<std::string> loop_stems(const workspace::Workspace& workspace,
                                    const std::optional<std::string>& carry, bool is_named) {
  std::vector<std::string> stems;
  if (carry) stems.push_back(workspace::loop_stem_for_carry(*workspace.repository, *carry));
  if (!is_named)
    stems.push_back(workspace::loop_stem_for_role(*workspace.repository, workspace.role.value_or("")));
  return stems;
}

LoopLock::~LoopLock() {
  for (const auto& held : held_) {
    for (const char* ending : {stop_ending, briefing_ending, loop_number_ending})
      remove_marker(held.first + ending);
  }
}

Result<> LoopLock::take(const std::vector<std::string>& stems) {
  for (const auto& stem : stems) {
    if (held_.contains(stem)) continue;
    auto lock = os::Lock::take(stem + loop_lock_ending);
    if (!lock) return fail(lock.error());
    if (!*lock) {
      return fail("another loop (process {}) is running on this carry; `carry loop --stop` ends it",
                  os::Lock::holder(stem + loop_lock_ending).value_or(0));
    }
    held_.emplace(stem, std::move(**lock));
    remove_marker(stem + stop_ending);  // it was meant for a loop that is gone
    show_session(stem);
    follows_a_killed_loop_ |= remove_marker(stem + briefing_ending);
  }
  return {};
}

void LoopLock::begin_session(int number) {
  session_ = number;
  for (const auto& held : held_) show_session(held.first);
}

// Only `carry status` reads it, so a failure need not stop the loop.
void LoopLock::show_session(const std::string& stem) const {
  static_cast<void>(os::write_file(stem + loop_number_ending, std::to_string(session_)));
}

bool LoopLock::is_stop_requested() const {
  return std::ranges::any_of(held_, [](const auto& held) {
    return os::inspect(held.first + stop_ending).type != os::FileType::none;
  });
}

std::vector<std::string> LoopLock::session_locks() const {
  std::vector<std::string> paths;
  paths.reserve(held_.size());
  for (const auto& held : held_) paths.push_back(held.first + session_ending);
  return paths;
}

Result<std::string> LoopLock::write_briefing(const std::string& text) const {
  // The last stem is the role's where there is one, which the next loop takes even if the carry moves.
  const std::string path = held_.rbegin()->first + briefing_ending;
  if (auto written = os::write_copy(path, text); !written) return fail(written.error());
  return path;
}

Result<std::optional<int>> request_stop_of(const std::vector<std::string>& stems) {
  for (const auto& stem : stems) {
    const auto holder = os::Lock::holder(stem + loop_lock_ending);
    if (!holder) continue;
    if (auto written = os::write_file(stem + stop_ending, ""); !written) return fail(written.error());
    return holder;
  }
  return std::nullopt;
}

}  // namespace carry::restart
