#include "carry/brief/starts.hpp"

#include <algorithm>

#include "hook/hook_sandbox.hpp"

namespace carry::test {

TEST_CASE("starts: the hook logs each start, but no compaction, repeat or trial") {
  const HookSandbox box;
  box.briefing();
  box.add_note_on_store();
  box.sh("git rm -q src/store.py; record 'Drop the store'; carry init --client claude; carry init --check");
  for (const char* input :
       {R"({"session_id":"s"})", R"({"session_id":"s"})", R"({"session_id":"s","source":"compact"})"})
    box.carry({"hook", "session-start", "HANDOFF.md", "--role", "api"}, input);

  const auto starts = brief::read_starts(*git::Repository::open(box.repo()).value());
  REQUIRE(starts.size() == 2);
  CHECK_FALSE(starts[0].resumed);
  CHECK_FALSE(starts[0].role.has_value());
  CHECK_FALSE(starts[0].gap.has_value());
  CHECK(starts[1].resumed);
  CHECK(starts[1].role.value_or("") == "api");
  CHECK(starts[1].gap.has_value());
  CHECK(starts[1].untrue == 1);
}

TEST_CASE("starts: under the loop, either it or the hook briefs a session and logs its start") {
  const HookSandbox box;
  box.add_note_on_store();
  box.write("../agent", "{ echo \"$1\"; carry hook session-start --client claude </dev/null; } >>../heard\n");
  box.sh(R"sh(loop() { carry loop --max-sessions 1 -- "$@" || true; }
              loop sh ../agent; loop sh ../agent {brief}; loop sh -c 'sh ../agent "$(cat "$CARRY_BRIEF")"')sh");
  CHECK(occurrences(box.read("../heard"), "resumed start") == 3);
  CHECK(brief::read_starts(*git::Repository::open(box.repo()).value()).size() == 3);
}

TEST_CASE("starts: writers at once lose no line, also when the log is full or damaged") {
  const HookSandbox box;
  box.write(".git/carry/starts.jsonl", std::string(brief::starts_kept_bytes - 300, ' ') + "\n[]\n{\"time\":");
  box.sh(
      "for role in a b c d e f g h; do carry hook session-start --role $role </dev/null >/dev/null & done; "
      "wait");
  std::string roles;
  for (const auto& start : brief::read_starts(*git::Repository::open(box.repo()).value()))
    roles += start.role.value_or("?");
  std::ranges::sort(roles);
  CHECK(roles == "abcdefgh");
}

TEST_CASE("starts: the log is bounded, and keeps the newest in order") {
  const HookSandbox box;
  const auto repository = git::Repository::open(box.repo()).value();
  constexpr int64_t count = 500;
  for (int64_t time = 1; time <= count; ++time)
    REQUIRE(brief::log_start(*repository, {.time = time, .role = std::string(4000, 'r')}).has_value());
  const auto starts = brief::read_starts(*repository);
  REQUIRE(starts.size() * 4000 > brief::starts_kept_bytes);
  CHECK(starts.size() * 4000 < 2 * brief::starts_kept_bytes);
  CHECK(starts.back().time == count);
  CHECK(starts.front().time == count + 1 - static_cast<int64_t>(starts.size()));
}

}  // namespace carry::test
