#include "app/hook/handoff.hpp"

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/file.hpp"
#include "carry/report/style.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::hook {
namespace {

constexpr int64_t fresh_for_seconds = int64_t{15} * 60;

}  // namespace

Handoff::Handoff(const workspace::Workspace& workspace, const Call& call) {
  const auto carry =
      workspace::find_carry(workspace, call.argument.empty() ? std::nullopt : std::optional(call.argument));
  if (carry) shown_ = report::Style{.folder = workspace.folder}.path(carry->value_or("CARRY.md"));
  // Where several notes could be the carry, the session may write any of them.
  const auto paths = carry && *carry ? std::vector{**carry} : workspace::find_notes(workspace).carries;
  for (const std::string& path : paths) {
    hash_ ^= stable_hash(path + workspace::read_note(workspace, path).value_or(""));
    modified_ =
        std::max(modified_, os::inspect_target(join_path(workspace.repository->root(), path)).modified);
  }
}

bool Handoff::is_fresh(const SessionState& state) const {
  return is_written(state) && os::now() - modified_ <= fresh_for_seconds;
}

std::string Handoff::request(bool is_checkpoint) const {
  std::vector<std::string> save{"carry", "save", shown_.value_or("NOTE")};
  if (is_checkpoint) save.emplace_back("--checkpoint");
  return fmt::format(
      "Rewrite {} rather than append to it: the next steps, the decisions waiting on someone, and pointers "
      "to "
      "files and commits in place of a summary, with guesses marked as guesses. Then run `{}`.",
      shown_.value_or("your carry"), report::shell_command(save));
}

std::string note_compaction(const Handoff& handoff, SessionState& state) {
  const bool was_handed_off = handoff.is_fresh(state);
  state = {
      .seen = state.seen, .window = state.window, .carry = handoff.hash(), .awaits_carry = !was_handed_off};
  const std::string opening =
      "This session's context has just been compacted, so its briefing is given again.";
  if (was_handed_off) return opening + "\n";
  return fmt::format("{} The carry below lacks the latest work, which now only the summary holds. {}\n",
                     opening, handoff.request(true));
}

}  // namespace carry::hook
