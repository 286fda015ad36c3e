#include "carry/upkeep/draft.hpp"

#include <algorithm>

#include "carry/base/text.hpp"
#include "carry/read/open_steps.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/note_history.hpp"
#include "carry/workspace/roles.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/past.hpp"

namespace carry::upkeep {
namespace {

constexpr size_t most_listed = 8;

// A name that would end its code span or its YAML string is counted, and not written.
bool can_be_quoted(std::string_view name) {
  return name.find_first_of("`\"\\") == std::string_view::npos && printable(name) == name &&
         trim(name) == name;
}

std::optional<read::Note> latest_text(const workspace::Workspace& workspace, const std::string& path) {
  Past past(workspace, path);
  auto last = past.at(0);
  // A shell that sends the draft to the note has emptied it already.
  if (last && last->bytes->empty()) last = past.at(1);
  if (!last || is_data_file(path)) return std::nullopt;
  auto note = workspace::parse_note(workspace, path, *last->bytes);
  return note ? std::optional(std::move(*note)) : std::nullopt;
}

std::optional<read::Note> latest_carry(const workspace::Workspace& workspace) {
  const auto carry = workspace::find_carry(workspace);
  return carry && *carry ? latest_text(workspace, **carry) : std::nullopt;
}

// Each step comes whole, with all that is indented below it.
std::string open_steps_text(const read::Note& note) {
  const auto indent_of = [](std::string_view line) { return line.find_first_not_of(" \t"); };
  const auto lines = split_lines(note.text);
  std::string text;
  size_t next = 0;
  for (const read::OpenStep& step : read::open_steps(note)) {
    const size_t first = step.line - 1;
    if (first < next) continue;
    const size_t indent = indent_of(lines.at(first));
    const size_t own_lines_end = note.lines.line_of(note.blocks[step.block].span.end - 1);
    next = own_lines_end;
    while (next < lines.size() && indent_of(lines[next]) > indent) ++next;
    while (next > own_lines_end && trim(lines[next - 1]).empty()) --next;
    for (size_t i = first; i < next; ++i)
      text += fmt::format(
          "{}\n", printable(lines[i].substr(std::min({indent, indent_of(lines[i]), lines[i].size()}))));
  }
  return text;
}

std::vector<std::string> documents_to_load(const workspace::Workspace& workspace) {
  std::vector<std::string> paths;
  if (const auto carry = latest_carry(workspace)) paths = carry->front_matter.load;
  std::erase_if(paths, [&](const std::string& path) { return !workspace.now->exists(path); });
  if (paths.empty()) {
    paths = workspace::find_notes(workspace).standing;
    std::erase_if(paths, [&](const std::string& path) {
      return (!workspace.role && !workspace::role_of(workspace.config, path).empty()) ||
             workspace::is_task_file(workspace.config, path);
    });
    std::ranges::stable_sort(paths, {},
                             [](const std::string& path) { return std::ranges::count(path, '/'); });
    paths.resize(std::min<size_t>(paths.size(), 3));
  }
  std::erase_if(paths, [](const std::string& path) { return !can_be_quoted(path); });
  return paths;
}

std::string front_matter_text(const workspace::Workspace& workspace, bool is_blocked) {
  std::vector<std::string> quoted;
  for (const std::string& path : documents_to_load(workspace)) quoted.push_back(fmt::format("\"{}\"", path));
  return fmt::format(
      "---\ncarry:\n  status: {}  # active | blocked | done\n  load: [{}]  # what the next session reads "
      "first\n---\n",
      is_blocked ? "blocked" : "active", join(quoted, ", "));
}

std::string branch_text(git::Repository& repository) {
  const auto branch = repository.branch();
  return branch && can_be_quoted(*branch) ? fmt::format("- On branch `{}`.\n", *branch) : "";
}

std::string status_line(const git::Dirty& dirty) {
  using enum git::Change::Type;
  const std::string_view change = dirty.type == added ? "new" : "modified";
  return fmt::format("git status listed {} as {}.\n", dirty.path, dirty.type == deleted ? "deleted" : change);
}

std::string uncommitted_text(const workspace::Workspace& workspace) {
  if (!workspace.now->is_working_tree()) return {};
  std::string text;
  size_t listed = 0;
  size_t unlisted = 0;
  for (const git::Dirty& dirty : workspace.repository->status()) {
    const std::string* const bytes = dirty.untracked ? workspace.now->read(dirty.path) : nullptr;
    // An empty new file is most likely where the shell is sending this draft.
    if (workspace::is_note(workspace.config, dirty.path) || (bytes != nullptr && bytes->empty())) continue;
    if (listed == most_listed || !can_be_quoted(dirty.path)) {
      ++unlisted;
      continue;
    }
    ++listed;
    text += status_line(dirty);
  }
  if (unlisted > 0) text += fmt::format("git status listed {}.\n", listed > 0 ? "more" : "some files");
  return text.empty() ? "The working tree was clean then.\n" : text;
}

// In the past tense, which stays true if a peer commits before the draft is saved, and fenced as a log,
// of whose lines no questions are made.
std::string snapshot_text(const workspace::Workspace& workspace) {
  const git::Oid head = workspace.repository->head();
  const std::string text =
      (head ? fmt::format("Drafted when the newest commit was {}.\n", head.brief()) : "") +
      uncommitted_text(workspace);
  return text.empty() ? "" : fmt::format("\n```log\n{}```\n", text);
}

}  // namespace

std::string draft_carry(const workspace::Workspace& workspace) {
  const auto carry = workspace::find_carry(workspace);
  return draft_carry(workspace, carry.value_or(std::nullopt));
}

std::string draft_carry(const workspace::Workspace& workspace, const std::optional<std::string>& follows) {
  const auto old = follows ? latest_text(workspace, *follows) : std::nullopt;
  return front_matter_text(workspace, old && old->front_matter.status == read::Status::blocked) + R"(# Carry
<!-- Rewrite this note at every save; do not append. Point to files and commits instead of retelling them. -->

## State
)" + branch_text(*workspace.repository) +
         snapshot_text(workspace) + R"(
## Next steps
<!-- One open box for each, the most urgent first, naming the file, test or ticket. Delete what is finished. -->
)" + (old ? open_steps_text(*old) : "") +
         R"(
## Waiting on someone
<!-- Who has to decide or review what. -->

## Hypotheses
<!-- What you believe and have not shown. It becomes a fact only with the commit, test or output behind it. -->
)";
}

}  // namespace carry::upkeep
