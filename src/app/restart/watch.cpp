#include "app/restart/watch.hpp"

#include <algorithm>

#include "app/restart/scratch.hpp"
#include "carry/git/index.hpp"
#include "carry/os/file.hpp"
#include "carry/os/signals.hpp"

namespace carry::restart {
namespace {

constexpr std::chrono::milliseconds poll_interval(100);
constexpr std::chrono::milliseconds git_poll_interval(30);
/// How often to look at a restart that is only held up by an edit, which may yet be undone.
constexpr std::chrono::seconds edit_poll_interval(1);

/// Cheap to read, and different after any save.
std::string pulse(const git::Repository& repository) {
  const auto fresh = git::Repository::open(repository.root());
  constexpr size_t marker_limit = 1024;
  const auto marker = os::read_file(scratch_path(repository, private_save_marker), marker_limit);
  return (fresh ? (*fresh)->head().hex() : "") + " " + marker.value_or("");
}

bool is_running_git(os::Session& session) {
  return std::ranges::any_of(session.process_names(), [](const std::string& name) {
    return name == "git" || name.starts_with("git-") || name == "carry";
  });
}

void wait_for_git(os::Session& session, const LoopOptions& options, git::Repository& repository) {
  const Deadline bound(options.git_wait);
  const auto is_busy = [&] {
    return (!session.exit() && git::operation_under_way(repository)) || is_running_git(session);
  };
  while (is_busy() && !bound.passed() && !os::caught_signal()) session.wait(git_poll_interval);
}

void settle(os::Session& session, std::chrono::milliseconds time) {
  const Deadline settled(time);
  while (!settled.passed() && !session.exit() && !os::caught_signal()) {
    session.wait(std::clamp(settled.remaining(), std::chrono::milliseconds(1), poll_interval));
  }
}

}  // namespace

Ending watch(os::Session& session, const LoopOptions& options, git::Repository& repository,
             const std::function<Gate()>& look) {
  std::string seen;
  Deadline next_look;
  const Deadline timeout = options.session_timeout ? Deadline(*options.session_timeout) : Deadline();
  for (; !os::caught_signal() && !session.exit(); session.wait(poll_interval)) {
    // Its git processes are not waited for, since one of them may be what hangs.
    if (timeout.passed()) return Ending::timed_out;
    if (std::string now = pulse(repository); std::exchange(seen, now) == now && !next_look.passed()) continue;
    Gate gate = look();
    if (gate.is_open && gate.asks_for_restart) {
      settle(session, options.settle);
      wait_for_git(session, options, repository);
      if (session.exit() || os::caught_signal()) break;
      gate = look();
      if (gate.is_open && gate.asks_for_restart) return Ending::asked_for_restart;
    }
    const bool may_open_unseen = gate.asks_for_restart || git::operation_under_way(repository);
    next_look = may_open_unseen ? Deadline(edit_poll_interval) : Deadline();
  }
  wait_for_git(session, options, repository);
  return os::caught_signal() ? Ending::interrupted : Ending::exited;
}

}  // namespace carry::restart
