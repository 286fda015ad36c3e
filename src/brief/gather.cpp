#include "carry/brief/gather.hpp"

#include <algorithm>

#include "brief/exchanges.hpp"
#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/check.hpp"
#include "carry/git/history.hpp"
#include "carry/git/private_note.hpp"
#include "carry/os/clock.hpp"
#include "carry/os/process.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/encoding.hpp"
#include "carry/upkeep/prune.hpp"
#include "carry/upkeep/warning.hpp"
#include "carry/workspace/discovery.hpp"
#include "carry/workspace/note_history.hpp"
#include "carry/workspace/roles.hpp"
#include "carry/workspace/versions.hpp"

namespace carry::brief {
namespace {

void gather_pinned(const workspace::Workspace& workspace, const std::vector<std::string>& patterns,
                   Briefing& briefing) {
  for (const std::string& pattern : patterns) {
    const auto paths = workspace::expand(workspace, {pattern});
    if (paths.empty() && !is_glob(pattern))
      briefing.problems.push_back(fmt::format("the pinned file {} is missing", pattern));
    for (const std::string& path : paths) {
      if (std::ranges::count(briefing.pinned, path, &PinnedRules::path) > 0) continue;
      const auto bytes = workspace::read_note(workspace, path);
      if (!bytes) {
        briefing.problems.push_back(bytes.error().message);
      } else if (is_binary(*bytes)) {
        briefing.problems.push_back(fmt::format("the pinned file {} is not text", path));
      } else {
        briefing.pinned.push_back({.path = path, .text = read::note_text(*bytes)});
      }
    }
  }
}

// A role's rules are addressed to it, so a session that was given no role waits for its carry to name one.
bool awaits_role(const workspace::Workspace& workspace, const std::string& pattern) {
  return !workspace.role && contains(pattern, workspace::role_placeholder);
}

std::vector<std::string> pinned_at_once(const workspace::Workspace& workspace) {
  std::vector<std::string> patterns = workspace.config.pinned;
  std::erase_if(patterns, [&](const std::string& pattern) { return awaits_role(workspace, pattern); });
  return patterns;
}

std::vector<std::string> pinned_by_carry(const workspace::Workspace& workspace, const std::string& role) {
  std::vector<std::string> paths;
  for (const std::string& pattern : workspace.config.pinned) {
    if (role.empty() || !awaits_role(workspace, pattern)) continue;
    std::ranges::copy(workspace::expand(workspace, {replace_all(pattern, workspace::role_placeholder, role)}),
                      std::back_inserter(paths));
  }
  return paths;
}

Result<read::Note> parsed_note(const workspace::Workspace& workspace, const std::string& path) {
  return workspace::read_note(workspace, path).and_then([&](const std::string& bytes) {
    return read::parse(bytes, path);
  });
}

// What is handed over if the check takes too long. Reading it must be quick whatever the note's size.
void read_unchecked(const workspace::Workspace& workspace, Briefing& briefing) {
  constexpr size_t most_bytes = size_t{96} << 10U;
  const auto bytes = workspace::read_note(workspace, *briefing.carry);
  if (!bytes) return;
  std::string start;
  if (bytes->size() > most_bytes && !is_binary(*bytes)) {
    start = shortened(decode(*bytes), most_bytes);
    start.resize(std::min(start.size(), start.rfind('\n')));
    briefing.unread_bytes = bytes->size() - start.size();
  }
  auto note = start.empty() ? workspace::parse_note(workspace, *briefing.carry, *bytes)
                            : read::parse(start, *briefing.carry);
  if (note) briefing.unchecked = std::move(*note);
}

// Returns the notes to check, with the carry first so that the deadline reaches it last.
std::vector<check::NoteSource> choose_briefed_notes(const workspace::Workspace& workspace,
                                                    const BriefingRequest& request, Briefing& briefing) {
  const workspace::Notes notes = workspace::find_notes(workspace);
  const auto& named = request.carry ? request.carry : workspace.loop_note;
  // A search that was cut short shows neither that there is no carry nor which one it is.
  if (workspace.repository->deadline().passed() && !named) {
    briefing.problems.emplace_back("the search for notes did not finish in time");
    return {};
  }
  std::vector<std::string> paths = named ? std::vector{*named} : notes.carries;
  if (paths.size() > 1) {
    briefing.candidates = paths;
  } else if (!paths.empty() && workspace.now->exists(paths.front())) {
    briefing.carry = paths.front();
  } else {
    if (!paths.empty()) briefing.expected = paths.front();
    if (paths.empty() && workspace.config.carry)
      briefing.expected = workspace::find_carry(workspace).value_or(std::nullopt);
    paths.clear();
  }
  briefing.searched = true;
  if (briefing.carry) read_unchecked(workspace, briefing);
  briefing.role =
      workspace.role.value_or(briefing.carry ? workspace::role_of(workspace.config, *briefing.carry) : "");
  for (const Diagnostic& remark : notes.remarks)
    briefing.remarks.push_back(remark.path.empty() ? remark.message : remark.path + ": " + remark.message);
  std::ranges::copy_if(notes.standing, std::back_inserter(paths),
                       [&](const auto& path) { return path != briefing.carry; });
  std::vector<check::NoteSource> sources(paths.size());
  std::ranges::transform(paths, sources.begin(),
                         [](const auto& path) { return check::NoteSource{.path = path}; });
  return sources;
}

void check_briefed_notes(const workspace::Workspace& workspace, std::vector<check::NoteSource> sources,
                         Briefing& briefing) {
  if (sources.empty()) return;
  auto report = check::check_notes(workspace, sources);
  if (!report) {
    // One note that cannot be read must not hide the others.
    const size_t unreadable = std::erase_if(sources, [&](const check::NoteSource& source) {
      const auto note = parsed_note(workspace, source.path);
      if (!note) briefing.problems.push_back(note.error().message);
      return !note;
    });
    if (sources.empty()) return;
    if (unreadable > 0) report = check::check_notes(workspace, sources);
  }
  if (!report) {
    briefing.problems.push_back(report.error().message);
    return;
  }
  briefing.report = std::move(*report);
  if (briefing.checked_carry() != nullptr) briefing.unchecked.reset();
}

bool was_recovered(git::Repository& repository, const check::NoteReport& carry,
                   workspace::SavedVersions& versions) {
  const auto last = versions.at(0);
  if (!carry.saved || !last) return false;
  const git::Commit* save = repository.commit(last->is_private ? last->revision.commit : carry.written);
  return save != nullptr && git::trailer(*save, recovered_trailer).has_value();
}

std::vector<std::string> documents_named(const workspace::Workspace& workspace,
                                         const check::NoteReport& carry, const std::string& entry) {
  for (const std::string& candidate : {entry, join_path(folder_of(carry.path), entry)}) {
    const auto path = normal_path(candidate);
    if (auto found = path ? workspace::expand(workspace, {*path}) : std::vector<std::string>();
        !found.empty())
      return found;
  }
  return {};
}

void gather_load(const workspace::Workspace& workspace, const check::NoteReport& carry,
                 workspace::SavedVersions& versions, Briefing& briefing) {
  git::Repository& repository = *workspace.repository;
  const auto changes = [&](const git::Oid& base, const git::Oid& tip, const std::string& path) {
    std::vector<git::Commit> commits;
    if (!base || !tip) return commits;
    for (const git::Commit* commit : git::commits_touching(repository, base, tip, path))
      commits.push_back(*commit);
    return commits;
  };
  for (const std::string& entry : carry.note.front_matter.load) {
    const auto paths = documents_named(workspace, carry, entry);
    if (paths.empty() && !is_glob(entry)) briefing.load.push_back({.path = entry, .exists = false});
    for (const std::string& path : paths) {
      const auto previous = versions.at(carry.saved ? 1 : 0);
      briefing.load.push_back(
          {.path = path,
           .uncommitted = !workspace.now->blob(path) && !repository.is_ignored(path),
           .commits = changes(carry.written, workspace.now->commit(), path),
           .meanwhile = changes(previous ? previous->beside : git::Oid(), carry.written, path)});
    }
  }
}

void gather_later_commits(const workspace::Workspace& workspace, const check::NoteReport& carry,
                          Briefing& briefing) {
  constexpr size_t most_listed = 12;
  constexpr size_t most_passed_over = 500;
  if (!carry.written) return;
  for (const git::Commit* commit :
       workspace.repository->commits_between(carry.written, workspace.now->commit())) {
    if (briefing.since.size() == most_listed || briefing.saves_among_them == most_passed_over) break;
    const auto& changes = workspace.repository->changes(commit->id);
    const auto is_note = [&](const git::Change& change) {
      return change.path == carry.path || workspace::is_note(workspace.config, change.path);
    };
    // A save of unchanged text is an empty commit.
    if (changes.empty() ? git::trailer(*commit, "Carry-Save").has_value()
                        : std::ranges::all_of(changes, is_note)) {
      ++briefing.saves_among_them;
    } else {
      briefing.since.push_back(*commit);
    }
  }
}

// A loop's variables also reach a client that its session starts in another repository.
std::vector<std::string> work_left_by_loop(const git::Repository& repository) {
  if (!is_within(os::environment("CARRY_BRIEF").value_or(""), repository.git_dir())) return {};
  const std::string text = os::environment(work_left_variable).value_or("");
  const auto lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

void gather_upkeep(const workspace::Workspace& workspace, Briefing& briefing) {
  const check::Report no_notes;
  for (const upkeep::Warning& warning :
       upkeep::boot_warnings(workspace, briefing.report ? *briefing.report : no_notes)) {
    briefing.warnings.push_back(
        without_credentials(fmt::format("{}:{}: {}", warning.path, warning.line, warning.message)));
  }
  if (const auto* carry = briefing.checked_carry())
    briefing.prunable = upkeep::prune_summary(workspace, *carry);
}

}  // namespace

const check::NoteReport* Briefing::checked_carry() const {
  if (!report || !carry) return nullptr;
  const auto found = std::ranges::find(report->notes, *carry, &check::NoteReport::path);
  return found == report->notes.end() ? nullptr : &*found;
}

Briefing gather_briefing(const workspace::Workspace& workspace, const BriefingRequest& request) {
  git::Repository& repository = *workspace.repository;
  Briefing briefing{.time = os::now(), .root = workspace.folder.empty() ? "" : repository.root()};
  const auto show_progress = [&](std::string_view stage) {
    if (!request.on_progress) return;
    briefing.problems.push_back(fmt::format("{} did not finish in time", stage));
    request.on_progress(briefing);
    briefing.problems.pop_back();
  };

  briefing.work_left = work_left_by_loop(repository);
  if (request.config_fault) briefing.problems.push_back(*request.config_fault);
  gather_pinned(workspace, pinned_at_once(workspace), briefing);
  show_progress("the search for notes");
  auto sources = choose_briefed_notes(workspace, request, briefing);
  gather_pinned(workspace, pinned_by_carry(workspace, briefing.role), briefing);
  if (request.config_fault) return briefing;
  show_progress("the check");
  check_briefed_notes(workspace, std::move(sources), briefing);
  if (const auto* carry = briefing.checked_carry()) {
    if (!carry->note.front_matter.load.empty()) show_progress("the look at the documents to load");
    workspace::SavedVersions versions(repository, workspace.now->commit(), carry->path);
    briefing.recovered = was_recovered(repository, *carry, versions);
    gather_load(workspace, *carry, versions, briefing);
    gather_later_commits(workspace, *carry, briefing);
  }
  gather_exchanges(workspace, briefing);
  show_progress("the audit");
  gather_upkeep(workspace, briefing);
  return briefing;
}

}  // namespace carry::brief
