#include "carry/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "carry/base/text.hpp"
#include "os/spawn.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header

namespace carry::os {
namespace {

// Keeps a child from inheriting a descriptor that another thread has opened and not yet marked.
std::mutex inheritance;

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!command.environment.contains(std::string(split(*entry, '=').front()))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

void feed(Descriptor& to, std::string_view& rest) {
  const ssize_t count = ::send(to.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (count > 0) rest.remove_prefix(static_cast<size_t>(count));
  if (rest.empty() || (count < 0 && errno != EINTR && errno != EAGAIN)) to.close();
}

bool has_exited(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid != 0;
}

}  // namespace

Result<Channel> open_input() {
  const std::scoped_lock lock(inheritance);
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    return fail("cannot open a socket pair: {}", std::strerror(errno));
  }
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  return Channel{Descriptor(ends[0]), Descriptor(ends[1])};
}

Result<Channel> open_output() {
  const std::scoped_lock lock(inheritance);
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) return fail("cannot open a pipe: {}", std::strerror(errno));
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  return Channel{Descriptor(ends[0]), Descriptor(ends[1])};
}

std::string read_some(Descriptor& from) {
  std::array<char, 65536> buffer{};
  const ssize_t count = ::read(from.get(), buffer.data(), buffer.size());
  if (count == 0 || (count < 0 && errno != EINTR)) from.close();
  return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))};
}

Result<pid_t> spawn(const Command& command, const std::array<int, 3>& streams) {
  const std::scoped_lock lock(inheritance);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (size_t i = 0; i < streams.size(); ++i) {
    ::posix_spawn_file_actions_adddup2(&actions, streams[i], static_cast<int>(i));
  }
  if (!command.folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  auto arguments = command.arguments;
  auto entries = environment_for(command);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, arguments.at(0).c_str(), &actions, nullptr,
                                     pointers_to(arguments).data(), pointers_to(entries).data());
  ::posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return fail("cannot start {}: {}", arguments[0], std::strerror(failure));
  return child;
}

Result<Completed> run(const Command& command) {
  auto in = open_input();
  auto out = open_output();
  auto err = open_output();
  for (const auto* channel : {&in, &out, &err}) {
    if (!*channel) return fail(channel->error());
  }
  const auto child = spawn(command, {in->theirs.get(), out->theirs.get(), err->theirs.get()});
  if (!child) return fail(child.error());
  for (auto* channel : {&in, &out, &err}) (*channel)->theirs.close();

  Completed completed;
  std::string_view input = command.input;
  if (input.empty()) in->ours.close();
  while ((out->ours || err->ours) && !command.deadline.passed()) {
    std::array<pollfd, 3> waits{
        {{in->ours.get(), POLLOUT, 0}, {out->ours.get(), POLLIN, 0}, {err->ours.get(), POLLIN, 0}}};
    // Something that the child left running in the background may hold its output open for good.
    const bool exited = has_exited(*child);
    if (::poll(waits.data(), waits.size(), 50) == 0 && exited) break;
    if (waits[0].revents != 0) feed(in->ours, input);
    if (waits[1].revents != 0) completed.out += read_some(out->ours);
    if (waits[2].revents != 0) completed.err += read_some(err->ours);
  }
  in->ours.close();
  const bool late = command.deadline.passed() && (out->ours || err->ours);
  if (late) ::kill(*child, SIGKILL);
  int status = 0;
  while (::waitpid(*child, &status, 0) < 0 && errno == EINTR) {
  }
  if (late) return fail("{} did not finish in time", command.arguments[0]);
  completed.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return completed;
}

std::optional<std::string> environment(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

}  // namespace carry::os
