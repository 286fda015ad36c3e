#include "upkeep/audit/state_files.hpp"

#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/roles.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/layout.hpp"
#include "upkeep/past.hpp"

namespace carry::upkeep {
namespace {

// The cue is the heading's subject, as in "Current state (May)", and not a word of a longer one.
bool is_headed(const read::Sentence& heading, Cue cue) {
  size_t start = first_word(heading);
  if (start < heading.tokens.size() && all_digits(heading.tokens[start].text))
    start = first_word(heading, start + 1);
  const read::CueMatch* const match = heading.starting_at(cue, start);
  return match != nullptr && (match->last - match->first > 1 || match->last == heading.tokens.size() ||
                              heading.tokens[match->last].type == read::Token::Type::mark);
}

// Only the headings and the first lines are parsed, since most documents are no state files.
std::string outline_of(std::string_view text) {
  std::string outline;
  bool fenced = false;
  for (const auto line : split_lines(text)) {
    if (trim(line).starts_with("```")) fenced = !fenced;
    if (!fenced && line.size() < 200 && (line.starts_with('#') || outline.size() < 400) &&
        !line.starts_with("```")) {
      outline.append(line).append("\n");
    }
  }
  return outline;
}

bool may_hold_state(git::Snapshot& files, const std::string& path) {
  const std::string* const bytes = files.read(path);
  if (bytes == nullptr || is_binary(*bytes)) return false;
  const auto outline = read::parse(outline_of(decode(*bytes)), "outline.md");
  return outline && holds_state(*outline);
}

// Plans and reports have the same headings, but are written once and left behind.
bool is_kept_up(const workspace::Workspace& workspace, const std::string& path) {
  constexpr int64_t day = 86400;
  Past past(workspace, path);
  const auto newest = past.at(0);
  const git::Commit* const head = workspace.repository->commit(workspace.now->commit());
  if (!newest || newest->commit == nullptr || head == nullptr) return true;
  const int64_t idle = head->time - newest->commit->time;
  if (past.count(4) == 4) return idle <= 30 * day;
  return idle <= 7 * day && workspace.repository->commits_between(newest->commit->id, head->id).size() <= 10;
}

bool is_documentation(std::string_view path) {
  return is_one_of(ascii_lower(file_stem(path)), "readme skill") || contains(path, "/commands/") ||
         contains(path, "/skills/") || contains(path, "/prompts/") || contains(path, "/workflows/") ||
         path.starts_with(".claude/agents/") || path.starts_with(".github/");
}

}  // namespace

bool holds_state(const read::Note& note) {
  bool addresses_session = false;
  bool has_state = false;
  bool has_next = false;
  for (size_t block = 0; block < note.blocks.size(); ++block) {
    const read::Sentence* const sentence = note.first_sentence(block);
    if (sentence == nullptr) continue;
    if (block < 3) addresses_session = addresses_session || sentence->has("for_next_session"_cue);
    if (note.blocks[block].type != read::Block::Type::heading || note.blocks[block].level > 3) continue;
    has_state = has_state || is_headed(*sentence, "state_heading"_cue);
    has_next = has_next || is_headed(*sentence, "next_heading"_cue);
  }
  return (has_state && has_next) || (addresses_session && (has_state || has_next || note.journal.size() > 1));
}

std::vector<AuditedFile> find_state_files(const workspace::Workspace& workspace,
                                          const std::vector<AuditedFile>& known) {
  std::set<std::string_view> listed;
  for (const AuditedFile& file : known) listed.insert(file.path);
  std::vector<AuditedFile> found;
  for (const std::string& path : workspace.now->files("")) {
    if (!is_document(path) || listed.contains(path) || is_set_aside(path) || is_named_as_log(path) ||
        is_named_as_curated(path) || is_documentation(path) ||
        workspace::is_task_file(workspace.config, path)) {
      continue;
    }
    const std::string role = workspace::role_of(workspace.config, path);
    if (workspace.role && !role.empty() && role != *workspace.role) continue;
    // Discovery has passed over this note, for a newer one of its series or for another role.
    if (workspace::is_note(workspace.config, path) && !workspace.config.carry &&
        workspace.config.standing.empty())
      continue;
    if (!may_hold_state(*workspace.now, path) || !is_kept_up(workspace, path)) continue;
    found.push_back({.path = path, .sort = Sort::state, .loaded = false, .via = "by its content"});
    if (!role.empty()) found.back().roles = {role};
  }
  return found;
}

}  // namespace carry::upkeep
