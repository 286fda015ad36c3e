#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "carry/base/text.hpp"
#include "carry/os/watched_run.hpp"
#include "os/spawn.hpp"

namespace carry::os {
namespace {

constexpr std::array relayed_signals = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,
                                        SIGUSR2, SIGPIPE, SIGCHLD, SIGWINCH};

// A handler has no other place to find where to report.
volatile sig_atomic_t signal_notices = -1;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

struct SignalNotice {
  int number = 0;
  pid_t sender = 0;  // 0 for the terminal, which signals the whole job
};

void report_signal(int number, siginfo_t* info, void* /*context*/) {
  const int saved = errno;
  const SignalNotice notice{number, info->si_pid};
  [[maybe_unused]] const ssize_t count = ::write(signal_notices, &notice, sizeof notice);
  errno = saved;
}

/// Turns signals into notices on a pipe while it lives. Those that were ignored stay so.
class SignalPipe {
 public:
  explicit SignalPipe(Channel pipe) : pipe_(std::move(pipe)) {
    for (const Descriptor* end : {&pipe_.ours, &pipe_.theirs}) ::fcntl(end->get(), F_SETFL, O_NONBLOCK);
    signal_notices = pipe_.theirs.get();
    struct sigaction reporting {};
    reporting.sa_sigaction = report_signal;
    reporting.sa_flags = SA_SIGINFO | SA_RESTART;
    for (size_t i = 0; i < relayed_signals.size(); ++i) {
      ::sigaction(relayed_signals[i], nullptr, &before_[i]);
      if (before_[i].sa_handler != SIG_IGN || relayed_signals[i] == SIGCHLD)
        ::sigaction(relayed_signals[i], &reporting, nullptr);
    }
  }
  SignalPipe(const SignalPipe&) = delete;
  SignalPipe& operator=(const SignalPipe&) = delete;
  ~SignalPipe() { restore(); }

  void restore() const {
    for (size_t i = 0; i < relayed_signals.size(); ++i) ::sigaction(relayed_signals[i], &before_[i], nullptr);
  }
  int descriptor() const { return pipe_.ours.get(); }

 private:
  Channel pipe_;
  std::array<struct sigaction, relayed_signals.size()> before_{};
};

/// The way from one of the program's output streams to this process's.
struct Outlet {
  Stream stream = Stream::output;
  int target = -1;
  Channel channel;
};

void copy_window_size(const Outlet& outlet) {
  winsize size{};
  if (::ioctl(outlet.target, TIOCGWINSZ, &size) == 0) ::ioctl(outlet.channel.ours.get(), TIOCSWINSZ, &size);
}

// Only output goes through this terminal. Keys, Ctrl-C and Ctrl-Z stay with the real one.
Result<Channel> open_terminal_like(int real) {
  Channel channel{Descriptor(::posix_openpt(O_RDWR | O_NOCTTY))};
  const int master = channel.ours.get();
  const char* const name =
      channel.ours && ::grantpt(master) == 0 && ::unlockpt(master) == 0 ? ::ptsname(master) : nullptr;
  if (name != nullptr) channel.theirs = Descriptor(::open(name, O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios modes{};
  if (!channel.theirs || ::tcgetattr(real, &modes) != 0)
    return fail("cannot open a terminal: {}", std::strerror(errno));
  ::fcntl(master, F_SETFD, FD_CLOEXEC);
  modes.c_oflag &= ~static_cast<tcflag_t>(OPOST);  // the real one translates line ends
  ::tcsetattr(channel.theirs.get(), TCSANOW, &modes);
  return channel;
}

// Where both streams lead to one place they share an outlet, which keeps their order.
Result<std::vector<Outlet>> open_outlets() {
  struct stat out {};
  struct stat err {};
  const bool are_joined = ::fstat(STDOUT_FILENO, &out) == 0 && ::fstat(STDERR_FILENO, &err) == 0 &&
                          out.st_dev == err.st_dev && out.st_ino == err.st_ino;
  std::vector<Outlet> outlets;
  for (const int target : {STDOUT_FILENO, STDERR_FILENO}) {
    auto channel = ::isatty(target) != 0 ? open_terminal_like(target) : open_output();
    if (!channel) return fail(channel.error());
    outlets.push_back(
        {target == STDOUT_FILENO ? Stream::output : Stream::error, target, std::move(*channel)});
    copy_window_size(outlets.back());
    if (are_joined) break;
  }
  return outlets;
}

bool write_whole(int target, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(target, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
    pollfd room{target, POLLOUT, 0};
    if (count < 0) ::poll(&room, 1, -1);
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

[[noreturn]] void become_typed_program(std::vector<std::string> arguments, const std::string& folder) {
  std::vector<char*> pointers(arguments.size() + 1, nullptr);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  if (folder.empty() || ::chdir(folder.c_str()) == 0) ::execvp(pointers[0], pointers.data());
  const bool is_absent = errno == ENOENT;
  write_whole(STDERR_FILENO, fmt::format("carry: cannot start {}: {}\n", printable(arguments[0]),
                                         is_absent ? "no such command" : std::strerror(errno)));
  ::_exit(is_absent ? status_not_found : status_not_runnable);
}

class Relay {
 public:
  Relay(std::vector<Outlet> outlets, const SignalPipe& signals, const Listener& listen, pid_t child)
      : outlets_(std::move(outlets)), signals_(&signals), listen_(&listen), child_(child) {
    for (Outlet& outlet : outlets_) outlet.channel.theirs.close();
  }

  Relayed run() {
    int status = 0;
    while (::waitpid(child_, &status, WNOHANG) == 0) pass_on(-1);
    child_ = 0;
    // What it left running may hold its output open, or write to it, for good.
    constexpr int most_last_reads = 64;
    for (int reads = 0; reads < most_last_reads && pass_on(0); ++reads) {
    }
    return {WIFSIGNALED(status) ? Exit{WTERMSIG(status), true} : Exit{WEXITSTATUS(status)}, was_interrupted_};
  }

 private:
  /// False if nothing came in time.
  bool pass_on(int milliseconds) {
    std::vector<pollfd> waits;
    for (const Outlet& outlet : outlets_) waits.push_back({outlet.channel.ours.get(), POLLIN, 0});
    waits.push_back({signals_->descriptor(), POLLIN, 0});
    if (::poll(waits.data(), waits.size(), milliseconds) == 0) return false;
    for (size_t i = 0; i < outlets_.size(); ++i) {
      if (waits[i].revents != 0) pass_on_output(outlets_[i]);
    }
    for (SignalNotice notice; ::read(signals_->descriptor(), &notice, sizeof notice) > 0;)
      pass_on_signal(notice);
    return true;
  }

  void pass_on_output(Outlet& outlet) {
    const std::string bytes = read_some(outlet.channel.ours);
    (*listen_)(outlet.stream, bytes);
    if (write_whole(outlet.target, bytes)) return;
    outlet.channel.ours.close();  // so that the program meets the same broken pipe
    was_interrupted_ = true;
  }

  void pass_on_signal(SignalNotice notice) {
    if (notice.number == SIGCHLD || notice.number == SIGPIPE) return;
    const bool is_resize = notice.number == SIGWINCH;
    if (is_resize) {
      for (const Outlet& outlet : outlets_) copy_window_size(outlet);
    }
    was_interrupted_ = was_interrupted_ || !is_resize;
    const bool has_it_already = notice.sender == 0 && (notice.number == SIGINT || notice.number == SIGQUIT);
    if (child_ != 0 && !has_it_already) ::kill(child_, notice.number);
  }

  std::vector<Outlet> outlets_;
  const SignalPipe* signals_;
  const Listener* listen_;
  pid_t child_;
  bool was_interrupted_ = false;
};

}  // namespace

Result<Relayed> run_relayed(const std::vector<std::string>& arguments, const std::string& folder,
                            const Listener& listen) {
  auto outlets = open_outlets();
  if (!outlets) return fail(outlets.error());
  auto notices = open_output();
  if (!notices) return fail(notices.error());
  const SignalPipe signals(std::move(*notices));
  const pid_t child = ::fork();
  if (child < 0) return fail("cannot start {}: {}", arguments.at(0), std::strerror(errno));
  if (child == 0) {
    signals.restore();
    ::dup2(outlets->front().channel.theirs.get(), STDOUT_FILENO);
    ::dup2(outlets->back().channel.theirs.get(), STDERR_FILENO);
    become_typed_program(arguments, folder);
  }
  return Relay(std::move(*outlets), signals, listen, child).run();
}

void die_by_signal(int number) {
  const rlimit no_core{};
  ::setrlimit(RLIMIT_CORE, &no_core);
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

}  // namespace carry::os
