#include "os/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#ifndef __APPLE__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "carry/os/lock.hpp"
#include "os/process_tree.hpp"

namespace carry::os::keeper {
namespace {

using namespace std::chrono_literals;

/// How long a process may outlast SIGKILL: one of another user's, or one stuck in the kernel.
constexpr auto kill_patience = 30s;
constexpr auto least_git_time = 3s;

[[noreturn]] void become_program(const SessionPlan& plan, int failure_pipe) {
#ifndef __APPLE__
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  for (const auto& [name, value] : plan.environment) ::setenv(name.c_str(), value.c_str(), 1);
  for (size_t i = 0; plan.streams && i < plan.streams->size(); ++i)
    ::dup2(plan.streams->at(i), static_cast<int>(i));
  auto arguments = plan.arguments;
  std::vector<char*> pointers(arguments.size() + 1, nullptr);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  if (plan.folder.empty() || ::chdir(plan.folder.c_str()) == 0) ::execvp(pointers[0], pointers.data());
  const int cause = errno;
  ::_exit(::write(failure_pipe, &cause, sizeof cause) > 0 ? 127 : 126);
}

class Keeper {
 public:
  Keeper(const SessionPlan& plan, int socket) : plan_(&plan), socket_(socket) {}

  void run(const StreamState& streams) {
    for (const auto& path : plan_->locks) {
      if (auto lock = Lock::await(path, Deadline(plan_->grace + kill_patience)); lock && *lock) {
        locks_.push_back(std::move(**lock));
      }
    }
    listen(0ms);
    if (order_) return;
    if (const int cause = start_program(); cause != 0) return tell({Event::Type::not_started, cause});
    tell({Event::Type::started, program_});
    while (!order_) {
      reap();
      if (!adopts_orphans_) tree_.refresh();  // an orphan is only known if it was seen with its parent
      listen(200ms);
    }
    const pid_t survivor = end_all();
    if (socket_ < 0) streams.restore();
    tell({Event::Type::ended, survivor});
  }

 private:
  /// Returns errno, or 0.
  int start_program() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return errno;
    const Descriptor reading(ends[0]);
    Descriptor writing(ends[1]);
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    static_cast<void>(std::signal(SIGCHLD, [](int) {}));  // only to cut a wait short
    program_ = ::fork();
    if (program_ < 0) return errno;
    if (program_ == 0) become_program(*plan_, writing.get());
    // The program stays in the wrapper's job, where it may use the terminal. The keeper leaves, so that
    // no signal to that job reaches it.
    ::setsid();
    writing.close();
    int cause = 0;
    while (::read(reading.get(), &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    if (cause != 0) ::waitpid(program_, nullptr, 0);
    return cause;
  }

  void tell(Event event) const { ::send(socket_, &event, sizeof event, MSG_NOSIGNAL); }

  void listen(std::chrono::milliseconds time) {
    pollfd wrapper{socket_, POLLIN, 0};
    if (::poll(&wrapper, 1, static_cast<int>(time.count())) <= 0) return;
    Order order = Order::end;
    if (::recv(socket_, &order, sizeof order, 0) <= 0) socket_ = -1;  // the wrapper is dead
    if (order_ != Order::kill) order_ = order;
  }

  /// Collects the dead, and says whether any child is left.
  bool reap() {
    while (true) {
      int status = 0;
      const pid_t child = ::waitpid(-1, &status, WNOHANG);
      if (child <= 0) return child == 0;
      if (child != program_) continue;
      program_ = 0;
      tell({Event::Type::exited, status});
    }
  }

  bool is_anyone_left() { return reap() || (!adopts_orphans_ && !tree_.refresh().empty()); }

  void ask_to_leave(const ProcessInfo& process) {
    const auto is_same = [&](const ProcessInfo& other) { return other.is_same(process); };
    if (std::ranges::any_of(asked_, is_same)) return;
    ::kill(process.id, SIGTERM);
    if (process.is_stopped) ::kill(process.id, SIGCONT);
    asked_.push_back(process);
  }

  /// Returns a process that would not die, or 0.
  pid_t end_all() {
    const Deadline grace(plan_->grace);
    // Even SIGTERM can make git leave a lock behind, so it gets time to finish, and then to tidy up.
    const auto git_time = std::max<std::chrono::milliseconds>(plan_->grace / 2, least_git_time);
    const Deadline git_finishes(git_time);
    const Deadline git_grace(2 * git_time);
    const Deadline last_hope(2 * git_time + kill_patience);
    for (bool is_first = true; is_anyone_left(); is_first = false) {
      const auto& processes = tree_.refresh();
      if (last_hope.passed()) return processes.empty() ? -1 : processes.front().id;
      const bool is_overdue = !is_first && (grace.passed() || order_ == Order::kill);
      for (const auto& process : processes) {
        if (process.name == "git" && !git_grace.passed()) {
          if (git_finishes.passed() || order_ == Order::kill) ask_to_leave(process);
        } else if (is_overdue) {
          ::kill(process.id, SIGKILL);
        } else if (is_first || program_ == 0) {
          // What the program starts on its way out, such as its end-of-session hooks, may run while it lives.
          ask_to_leave(process);
        }
      }
      if (processes.empty() && program_ != 0) ::kill(program_, SIGKILL);  // the process table is unreadable
      listen(25ms);
    }
    return 0;
  }

  const SessionPlan* plan_;
  int socket_;
  bool adopts_orphans_ = adopt_orphans();
  ProcessTree tree_{::getpid()};
  pid_t program_ = 0;
  std::optional<Order> order_;
  std::vector<ProcessInfo> asked_;
  std::vector<Lock> locks_;
};

}  // namespace

void keep(const SessionPlan& plan, const StreamState& streams, int socket) noexcept {
  Keeper(plan, socket).run(streams);
  ::_exit(0);
}

}  // namespace carry::os::keeper
