#include "carry/brief/starts.hpp"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/lock.hpp"
#include "carry/os/quick_write.hpp"
#include "carry/os/tail.hpp"
#include "carry/workspace/roles.hpp"

namespace carry::brief {
namespace {

constexpr std::string_view newer_starts = "carry/starts.jsonl";
constexpr std::string_view older_starts = "carry/starts.older.jsonl";
constexpr std::string_view starts_lock = "carry/starts.lock";
constexpr std::chrono::seconds starts_lock_wait{5};

std::string line_of_start(const Start& start) {
  nlohmann::ordered_json row{{"time", start.time},       {"resumed", start.resumed},
                             {"claims", start.claims},   {"untrue", start.untrue},
                             {"suspect", start.suspect}, {"questions", start.questions}};
  if (start.role) row["role"] = printable(*start.role);
  if (start.gap) row["gap"] = *start.gap;
  return row.dump() + "\n";
}

std::optional<std::string> role_in_row(const nlohmann::json& row) {
  return row.contains("role") ? std::optional(printable(row.at("role").get<std::string>())) : std::nullopt;
}

Start start_in_row(const nlohmann::json& row) {
  Start start{.time = row.at("time"),
              .role = role_in_row(row),
              .resumed = row.at("resumed"),
              .claims = row.at("claims"),
              .untrue = row.at("untrue"),
              .suspect = row.at("suspect"),
              .questions = row.at("questions")};
  if (row.contains("gap")) start.gap = row.at("gap").get<int64_t>();
  return start;
}

/// Visits the rows, oldest first. One that does not parse, or lacks what `visit` asks of it, is passed over.
void for_each_logged(const git::Repository& repository,
                     const std::function<void(const nlohmann::json&)>& visit) {
  for (const std::string_view name : {older_starts, newer_starts}) {
    const auto text = os::read_tail(join_path(repository.common_dir(), name), 2 * starts_kept_bytes);
    if (!text) continue;
    for (const std::string_view line : split_lines(text->bytes)) {
      try {
        visit(nlohmann::json::parse(line));
      } catch (const nlohmann::json::exception&) {
        continue;
      }
    }
  }
}

Result<> append_to_log(const git::Repository& repository, const std::string& line) {
  const auto path = [&](std::string_view name) { return join_path(repository.common_dir(), name); };
  const auto lock = os::Lock::await(path(starts_lock), Deadline(starts_lock_wait));
  if (!lock) return fail(lock.error());
  if (!*lock) return fail("another process holds {}", path(starts_lock));
  const os::Tail last = os::read_tail(path(newer_starts), 1).value_or(os::Tail());
  if (last.offset >= starts_kept_bytes) {
    if (auto moved = os::move_entry(path(newer_starts), path(older_starts)); !moved) return moved;
  }
  // A line that a full disk cut short must not take this one with it.
  const bool is_cut = !last.bytes.empty() && last.bytes != "\n";
  return os::append_to_file(path(newer_starts), (is_cut ? "\n" : "") + line);
}

}  // namespace

Result<> log_start(const workspace::Workspace& workspace, const Briefing& briefing) {
  Start start{.time = briefing.time, .role = workspace.role, .resumed = is_resumed_start(briefing)};
  if (const auto* carry = briefing.checked_carry()) {
    const std::string owner = workspace::role_of(workspace.config, carry->path);
    if (!start.role && !owner.empty()) start.role = owner;
    if (carry->written_time) start.gap = std::max<int64_t>(0, briefing.time - *carry->written_time);
    const check::Tally tally = start.resumed ? carry->tally() : check::Tally();
    start.claims = tally.total();
    start.untrue = tally.stale + tally.wrong;
    start.suspect = tally.suspect;
  }
  if (briefing.report) start.questions = check::open_questions(*briefing.report).size();
  return log_start(*workspace.repository, start);
}

Result<> log_start(const git::Repository& repository, const Start& start) {
  return append_to_log(repository, line_of_start(start));
}

Result<> log_answers(const git::Repository& repository, const std::optional<std::string>& role,
                     size_t count) {
  nlohmann::ordered_json row{{"answered", count}};
  if (role) row["role"] = printable(*role);
  return append_to_log(repository, row.dump() + "\n");
}

std::vector<Start> read_starts(const git::Repository& repository) {
  std::vector<Start> starts;
  for_each_logged(repository, [&](const nlohmann::json& row) {
    if (!row.contains("answered")) starts.push_back(start_in_row(row));
  });
  return starts;
}

std::map<std::optional<std::string>, size_t> read_answer_counts(const git::Repository& repository) {
  std::map<std::optional<std::string>, size_t> counts;
  for_each_logged(repository, [&](const nlohmann::json& row) {
    if (row.contains("answered")) counts[role_in_row(row)] += row.at("answered").get<size_t>();
  });
  return counts;
}

}  // namespace carry::brief
