#include <charconv>

#include "app/hook/handlers.hpp"
#include "carry/app/hook/transcript.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"
#include "carry/os/tail.hpp"
#include "carry/report/style.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::hook {
namespace {

constexpr size_t short_tail = size_t{256} << 10U;
constexpr size_t long_tail = size_t{16} << 20U;  // one row may hold a few images
constexpr int64_t marker_lifetime = int64_t{30} * 24 * 60 * 60;

// A marker says that its session has been reminded, and holds the transcript's size at its last stop.
std::string marker_path(const git::Repository& repository, const Input& input) {
  const uint64_t session = stable_hash(input.session.empty() ? input.transcript : input.session);
  return join_path(repository.common_dir(), fmt::format("carry/reminded/{:016x}", session));
}

void remove_old_markers(const std::string& folder) {
  for (const auto& entry : os::list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    if (os::inspect(path).modified < os::now() - marker_lifetime) static_cast<void>(os::remove_entry(path));
  }
}

std::optional<size_t> tokens_in_context(const std::string& transcript) {
  for (const size_t limit : {short_tail, long_tail}) {
    const auto tail = os::read_tail(transcript, limit);
    if (!tail) break;
    if (const ContextSize size = context_size(tail->bytes); size.found || tail->offset == 0)
      return size.tokens;
  }
  return std::nullopt;
}

// A context can be compacted and fill up again within one turn, so its size alone does not tell.
bool was_reminded(const std::string& marker, const std::string& transcript, size_t transcript_size) {
  const auto text = os::read_file(marker, 64);
  if (!text) return false;
  size_t seen = transcript_size;
  std::from_chars(text->data(), text->data() + text->size(), seen);
  const auto added =
      os::read_tail(transcript, std::min(transcript_size - std::min(seen, transcript_size), long_tail));
  return !added || !records_compaction(added->bytes);
}

std::string reminder(const workspace::Workspace& workspace, const Call& call, size_t tokens) {
  const auto argument = call.argument.empty() ? std::nullopt : std::optional(call.argument);
  const auto carry = workspace::find_carry(workspace, argument);
  std::string path = "NOTE";
  if (carry) path = report::Style{.folder = workspace.folder}.path(carry->value_or("CARRY.md"));
  return fmt::format(
      "This session's context holds {} tokens, past the {} that this project sets in .carry.yml, so it is "
      "time to save the carry for a fresh session. Rewrite {} rather than append to it: the next steps, the "
      "decisions waiting on someone, and pointers to files and commits in place of a summary, with guesses "
      "marked as guesses. Then run `{}`.",
      tokens, workspace.config.context_tokens.value_or(0), carry ? path : "your carry",
      report::shell_command({"carry", "save", path}));
}

}  // namespace

void forget_reminder(const git::Repository& repository, const Input& input) {
  static_cast<void>(os::remove_entry(marker_path(repository, input)));
}

Reply remind_to_save(const Occasion& occasion) {
  const Input& input = occasion.input;
  const size_t transcript_size = os::inspect_target(input.transcript).size;
  const auto tokens = input.must_stop ? std::nullopt : tokens_in_context(input.transcript);
  if (!tokens) return {};
  const auto workspace = workspace::open_workspace(occasion.call.place, occasion.deadline);
  if (!workspace) return {.remark = workspace.error().message};
  if (!workspace->config.context_tokens) return {};
  if (*tokens <= *workspace->config.context_tokens) {
    forget_reminder(*workspace->repository, input);
    return {};
  }

  const std::string marker = marker_path(*workspace->repository, input);
  const bool is_due = !was_reminded(marker, input.transcript, transcript_size);
  Reply reply;
  if (is_due) {
    reply.out = fill_reply(occasion.client.reminder_reply, reminder(*workspace, occasion.call, *tokens));
    remove_old_markers(std::string(folder_of(marker)));
  }
  // Without a marker the reminder would come at every turn.
  if (auto marked = os::write_file(marker, std::to_string(transcript_size)); !marked) {
    return {.remark = marked.error().message};
  }
  return reply;
}

}  // namespace carry::hook
