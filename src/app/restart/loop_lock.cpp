#include "app/restart/loop_lock.hpp"

#include <algorithm>
#include <cstdio>

#include "app/restart/scratch.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"

namespace carry::restart {
namespace {

constexpr const char* lock_suffix = ".lock";
constexpr const char* session_suffix = ".session";
constexpr const char* stop_suffix = ".stop";
constexpr const char* briefing_suffix = ".briefing.md";

/// Says whether it was there.
bool remove_marker(const std::string& path) {
  return std::remove(path.c_str()) == 0;
}

}  // namespace

std::vector<std::string> loop_stems(const workspace::Workspace& workspace,
                                    const std::optional<std::string>& carry, bool is_named) {
  std::vector<std::string> stems;
  const auto add = [&](std::string_view sort, std::string_view name) {
    stems.push_back(
        scratch_path(*workspace.repository, fmt::format("loop-{}-{:016x}", sort, stable_hash(name))));
  };
  if (carry) add("note", *carry);
  if (!is_named) add("role", workspace.role.value_or(""));
  return stems;
}

LoopLock::~LoopLock() {
  for (const auto& held : held_) {
    for (const char* suffix : {stop_suffix, briefing_suffix}) remove_marker(held.first + suffix);
  }
}

Result<> LoopLock::take(const std::vector<std::string>& stems) {
  for (const auto& stem : stems) {
    if (held_.contains(stem)) continue;
    auto lock = os::Lock::take(stem + lock_suffix);
    if (!lock) return fail(lock.error());
    if (!*lock) {
      return fail("another loop (process {}) is running on this carry; `carry loop --stop` ends it",
                  os::Lock::holder(stem + lock_suffix).value_or(0));
    }
    held_.emplace(stem, std::move(**lock));
    remove_marker(stem + stop_suffix);  // it was meant for a loop that is gone
    follows_a_killed_loop_ |= remove_marker(stem + briefing_suffix);
  }
  return {};
}

bool LoopLock::is_stop_requested() const {
  return std::ranges::any_of(held_, [](const auto& held) {
    return os::inspect(held.first + stop_suffix).type != os::FileType::none;
  });
}

std::vector<std::string> LoopLock::session_locks() const {
  std::vector<std::string> paths;
  paths.reserve(held_.size());
  for (const auto& held : held_) paths.push_back(held.first + session_suffix);
  return paths;
}

Result<std::string> LoopLock::write_briefing(const std::string& text) const {
  // The last stem is the role's where there is one, which the next loop takes even if the carry moves.
  const std::string path = held_.rbegin()->first + briefing_suffix;
  if (auto written = os::write_file(path, text); !written) return fail(written.error());
  return path;
}

Result<std::optional<int>> request_stop_of(const std::vector<std::string>& stems) {
  for (const auto& stem : stems) {
    const auto holder = os::Lock::holder(stem + lock_suffix);
    if (!holder) continue;
    if (auto written = os::write_file(stem + stop_suffix, ""); !written) return fail(written.error());
    return holder;
  }
  return std::nullopt;
}

}  // namespace carry::restart
