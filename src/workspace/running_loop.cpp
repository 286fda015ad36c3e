#include "carry/workspace/running_loop.hpp"

#include <charconv>

#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/os/lock.hpp"

namespace carry::workspace {
namespace {

std::string loop_stem(const git::Repository& repository, std::string_view sort, std::string_view name) {
  return fmt::format("{}/carry/loop-{}-{:016x}", repository.git_dir(), sort, stable_hash(name));
}

std::optional<RunningLoop> loop_at(const std::string& stem) {
  constexpr size_t longest_number = 16;
  const auto process = os::Lock::holder(stem + loop_lock_ending);
  if (!process) return std::nullopt;
  RunningLoop loop{.process = *process};
  const std::string number = os::read_file(stem + loop_number_ending, longest_number).value_or("");
  std::from_chars(number.data(), number.data() + number.size(), loop.session);
  return loop;
}

}  // namespace

std::string loop_stem_for_role(const git::Repository& repository, std::string_view role) {
  return loop_stem(repository, "role", role);
}

std::string loop_stem_for_carry(const git::Repository& repository, std::string_view carry) {
  return loop_stem(repository, "note", carry);
}

std::optional<RunningLoop> running_loop(const git::Repository& repository,
                                        const std::optional<std::string>& role,
                                        const std::optional<std::string>& carry) {
  const auto by_carry = carry ? loop_at(loop_stem_for_carry(repository, *carry)) : std::nullopt;
  return by_carry ? by_carry : loop_at(loop_stem_for_role(repository, role.value_or("")));
}

}  // namespace carry::workspace
