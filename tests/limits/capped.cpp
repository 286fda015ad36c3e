#include "limits/capped.hpp"

#include "carry/base/text.hpp"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CARRY_SANITIZED
#endif
#endif

namespace carry::test {
namespace {

// The cap on time is many times what any case needs, and far below what work in the square of its input
// would.
#if defined(CARRY_SANITIZED) || defined(__SANITIZE_ADDRESS__)
constexpr std::string_view caps = "ulimit -t 120";
#else
// macOS has no cap on address space.
constexpr std::string_view caps = "ulimit -t 60; ulimit -v 1500000 2>/dev/null";
#endif

#if defined(CARRY_SANITIZED) || defined(__SANITIZE_ADDRESS__) || !defined(NDEBUG)
constexpr size_t slowness = 20;
#else
constexpr size_t slowness = 1;
#endif

}  // namespace

os::Completed run_capped(const Sandbox& sandbox, std::vector<std::string> arguments, std::string input) {
  arguments.insert(arguments.begin(), {"bash", "-c", std::string(caps) + R"(; exec carry "$@")", "bash"});
  os::Command command = sandbox.command(std::move(arguments));
  command.input = std::move(input);
  // Waiting, as on a pipe, uses no processor time.
  command.deadline = Deadline(std::chrono::minutes(10));
  return os::run(command).value();
}

std::string repeated_fully(size_t bytes, std::string_view text) {
  std::string whole;
  for (size_t round = 1; whole.size() < bytes; ++round) {
    whole += replace_all(text, "@", std::to_string(round));
  }
  return whole;
}

std::string repeated_to(size_t bytes, std::string_view text) {
  return repeated_fully(bytes / slowness, text);
}

}  // namespace carry::test
