#include "app/hook/session_memory.hpp"

#include "app/hook/json_value.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"
#include "carry/os/quick_write.hpp"

namespace carry::hook {
namespace {

constexpr size_t state_file_limit = 4096;
constexpr int64_t state_lifetime = int64_t{30} * 24 * 60 * 60;

std::optional<uint64_t> number_at(const Json& row, const char* key) {
  const Json& value = value_at(row, {key});
  return value.is_number_unsigned() ? std::optional(value.get<uint64_t>()) : std::nullopt;
}

SessionState state_in(const Json& row) {
  return {.briefing = number_at(row, "briefing").value_or(0),
          .briefed_time = static_cast<int64_t>(count_at(row, {"briefed_time"})),
          .seen = number_at(row, "seen"),
          .window = count_at(row, {"window"}),
          .carry = number_at(row, "carry"),
          .lacks_briefing = value_at(row, {"lacks_briefing"}) == true,
          .is_reminded = value_at(row, {"is_reminded"}) == true,
          .awaits_carry = value_at(row, {"awaits_carry"}) == true,
          .holds = count_at(row, {"holds"})};
}

Json row_of(const SessionState& state) {
  Json row{{"briefing", state.briefing},
           {"briefed_time", state.briefed_time},
           {"window", state.window},
           {"lacks_briefing", state.lacks_briefing},
           {"is_reminded", state.is_reminded},
           {"awaits_carry", state.awaits_carry},
           {"holds", state.holds}};
  if (state.seen) row["seen"] = *state.seen;
  if (state.carry) row["carry"] = *state.carry;
  return row;
}

}  // namespace

SessionMemory::SessionMemory(std::string path, os::Lock lock)
    : path_(std::move(path)),
      lock_(std::move(lock)),
      stored_(state_in(parse_json(os::read_file(path_, state_file_limit).value_or("{}")))),
      state_(stored_) {}

Result<SessionMemory> SessionMemory::open(const git::Checkout& checkout, const Input& input,
                                          Deadline deadline) {
  const std::string& name = input.session.empty() ? input.transcript : input.session;
  if (name.empty()) return fail("the hook's input names no session");
  std::string path = join_path(checkout.common_dir, fmt::format("carry/sessions/{:016x}", stable_hash(name)));
  auto lock = os::Lock::await(path + ".lock", deadline);
  if (!lock) return fail(lock.error());
  if (!*lock) return fail("another hook of this session did not finish in time");
  return SessionMemory(std::move(path), std::move(**lock));
}

Result<> SessionMemory::keep() const {
  return state_ == stored_ ? Result<>() : os::overwrite_file(path_, row_of(state_).dump());
}

void SessionMemory::remove_old_sessions() const {
  const std::string folder(folder_of(path_));
  for (const auto& entry : os::list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    if (!path.starts_with(path_) && os::inspect(path).modified < os::now() - state_lifetime)
      static_cast<void>(os::remove_entry(path));
  }
}

}  // namespace carry::hook
