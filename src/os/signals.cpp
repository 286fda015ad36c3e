#include "carry/os/signals.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <atomic>

namespace carry::os {
namespace {

struct Caught {
  std::atomic<int> first = 0;
  std::atomic<int> count = 0;
  std::atomic<bool> impatient = false;
};
Caught caught;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other place

void record_signal(int number) {
  if (caught.count++ == 0) {
    caught.first = number;
  } else if (number == SIGINT) {
    caught.impatient = true;
  }
}

}  // namespace

SignalTrap::SignalTrap() {
  caught.first = 0;
  caught.count = 0;
  caught.impatient = false;
  struct sigaction recording {};
  recording.sa_handler = record_signal;
  recording.sa_flags = SA_RESTART;
  sigfillset(&recording.sa_mask);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction before {};
    ::sigaction(number, nullptr, &before);
    if (number == SIGHUP && before.sa_handler == SIG_IGN) continue;
    ::sigaction(number, &recording, nullptr);
    previous_.emplace_back(number, before);
  }
}

SignalTrap::~SignalTrap() {
  for (const auto& [number, action] : previous_) ::sigaction(number, &action, nullptr);
}

std::optional<int> caught_signal() {
  const int number = caught.first;
  return number != 0 ? std::optional(number) : std::nullopt;
}

int signals_caught() {
  return caught.count;
}

bool is_impatient() {
  return caught.impatient;
}

std::string signal_name(int number) {
  static constexpr std::array<std::pair<int, const char*>, 9> names{{{SIGHUP, "SIGHUP"},
                                                                     {SIGINT, "SIGINT"},
                                                                     {SIGQUIT, "SIGQUIT"},
                                                                     {SIGABRT, "SIGABRT"},
                                                                     {SIGBUS, "SIGBUS"},
                                                                     {SIGKILL, "SIGKILL"},
                                                                     {SIGSEGV, "SIGSEGV"},
                                                                     {SIGPIPE, "SIGPIPE"},
                                                                     {SIGTERM, "SIGTERM"}}};
  for (const auto& [known, name] : names) {
    if (known == number) return name;
  }
  return fmt::format("signal {}", number);
}

void pause_for(std::chrono::milliseconds time) {
  ::poll(nullptr, 0, static_cast<int>(time.count()));
}

}  // namespace carry::os
