#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "app/hook/handlers.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/check/check.hpp"
#include "carry/git/hooks.hpp"
#include "carry/os/file.hpp"
#include "carry/os/process.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::hook {
namespace {

constexpr size_t lines_reported = 5;

std::optional<std::string> rebase_folder(const git::Repository& repository) {
  for (const char* name : {"rebase-merge", "rebase-apply"}) {
    std::string folder = join_path(repository.git_dir(), name);
    if (os::inspect(folder).type == os::FileType::folder) return folder;
  }
  return std::nullopt;
}

// Where HEAD stood before the event; nothing if this event is not the one to report.
std::optional<git::Oid> head_before(git::Repository& repository, const Call& call) {
  const auto rebase = rebase_folder(repository);
  if (call.event == "post-rewrite") {
    // An amend has been reported by post-commit.
    if (call.argument == "amend" || (call.argument.empty() && !rebase)) return std::nullopt;
    const auto start = rebase ? os::read_file(join_path(*rebase, "orig-head"), 256).value_or("") : "";
    return start.empty() ? repository.resolve("ORIG_HEAD") : git::Oid::parse(trim(start));
  }
  if (rebase) return std::nullopt;
  // After a squash there is no commit yet.
  if (call.event == "post-merge")
    return call.argument == "1" ? std::nullopt : repository.resolve("ORIG_HEAD");
  if (auto amended = git::amended_commit(repository)) return amended;
  const git::Commit* head = repository.commit(repository.head());
  return head == nullptr || head->parents.empty() ? std::nullopt : std::optional(head->parents.front());
}

// Every role's notes as they are on disk, where their next reader will find them.
std::vector<check::NoteSource> notes_on_disk(const workspace::Workspace& workspace, git::Snapshot& head) {
  workspace::Notes notes = workspace::find_notes(workspace);
  notes.carries.insert(notes.carries.end(), notes.standing.begin(), notes.standing.end());
  std::vector<check::NoteSource> sources;
  for (const std::string& path : notes.carries) {
    auto bytes = workspace::read_note(workspace, path);
    if (!bytes || is_binary(*bytes)) continue;
    const std::string* committed = head.read(path);
    const bool is_draft = committed == nullptr || *committed != *bytes;
    sources.push_back({.path = path, .bytes = is_draft ? std::optional(std::move(*bytes)) : std::nullopt});
  }
  return sources;
}

/// Tells the flags that a move of HEAD brought from those that were there before.
class Novelty {
 public:
  Novelty(const workspace::Workspace& workspace, const git::Oid& before)
      : workspace_(&workspace), before_(before) {
    git::Repository& repository = *workspace.repository;
    only_adds_ = repository.commits_between(repository.head(), before).empty();
    for (const git::Commit* commit : repository.commits_between(before, repository.head()))
      arrived_.insert(commit->id);
  }

  /// False for a flag that older commits alone account for, which saves checking its note a second time.
  bool may_be_new(const check::Checked& checked) const {
    const auto& evidence = checked.finding.evidence;
    const bool is_old = only_adds_ && !evidence.empty() && !cites_arrival(checked.finding) &&
                        std::ranges::all_of(evidence, [](const auto& item) { return bool(item.commit); });
    return check::is_flagged(checked.finding.verdict) && !is_old;
  }

  void compare_with(const check::Report& earlier) {
    for (const check::NoteReport& note : earlier.notes) {
      for (const check::Checked& checked : note.claims) earlier_.emplace(checked.id, checked.finding);
    }
  }

  bool is_new(const check::Checked& checked) const {
    if (!may_be_new(checked)) return false;
    const auto found = earlier_.find(checked.id);
    if (found != earlier_.end()) {
      // Git does not record where branches stood, so such a claim is laid to the first work that follows it.
      if (found->second.reason == "not-recorded") return !has_work_after(checked.then);
      return !check::is_flagged(found->second.verdict);
    }
    // A line that arrived with these commits counts only if one of them also outdated it.
    return checked.finding.verdict != check::Verdict::wrong && cites_arrival(checked.finding);
  }

 private:
  bool cites_arrival(const check::Finding& finding) const {
    return std::ranges::any_of(finding.evidence,
                               [&](const auto& item) { return arrived_.contains(item.commit); });
  }

  bool has_work_after(const git::Oid& then) const {
    git::Repository& repository = *workspace_->repository;
    return !then ||
           std::ranges::any_of(repository.commits_between(then, before_), [&](const git::Commit* commit) {
             return std::ranges::any_of(repository.changes(commit->id), [&](const git::Change& change) {
               return !workspace::is_note(workspace_->config, change.path);
             });
           });
  }

  const workspace::Workspace* workspace_;
  git::Oid before_;
  bool only_adds_ = false;
  std::unordered_set<git::Oid> arrived_;
  std::map<std::string, check::Finding> earlier_;
};

std::string outdated_line(const check::NoteReport& note, const check::Checked& checked, size_t line) {
  return printable(fmt::format(
      "carry: {}:{} is now {} (\"{}\"): {}", note.path, line, check::name_of(checked.finding.verdict),
      brief::claim_in_brief(note.note, checked.claim), shortened(checked.finding.message, 200)));
}

std::string outdated_lines(const check::Report& report, const Novelty& novelty) {
  std::string text;
  size_t count = 0;
  std::set<std::string> unreported;
  for (const check::NoteReport& note : report.notes) {
    size_t last_line = 0;
    for (const check::Checked& checked : note.claims) {
      const size_t line = note.note.lines.line_of(checked.claim.span.begin);
      if (line == last_line || !novelty.is_new(checked)) continue;
      last_line = line;
      if (++count <= lines_reported) text += outdated_line(note, checked, line) + "\n";
      if (count > lines_reported) unreported.insert(printable(note.path));
    }
  }
  if (unreported.empty()) return text;
  return fmt::format("{}carry: and {} in {}; see `carry check`\n", text,
                     counted(count - lines_reported, "more line"),
                     shortened(join({unreported.begin(), unreported.end()}, ", "), 200));
}

// Commits are compared, not the working tree: that needs no status, and leaves out what peers have in hand.
Result<std::string> outdated_since(const workspace::Workspace& workspace, const git::Oid& before) {
  git::Repository& repository = *workspace.repository;
  const auto check_as_of = [&](const git::Oid& commit,
                               const std::vector<check::NoteSource>& sources) -> Result<check::Report> {
    if (sources.empty()) return check::Report();
    return check::check_at(workspace, repository.at(commit), sources);
  };
  auto sources = notes_on_disk(workspace, repository.at(repository.head()));
  const auto report = check_as_of(repository.head(), sources);
  if (!report) return fail(report.error());
  if (report->tally().flagged() == 0) return "";

  Novelty novelty(workspace, before);
  std::erase_if(sources, [&](const check::NoteSource& source) {
    const auto note = std::ranges::find(report->notes, source.path, &check::NoteReport::path);
    const std::string* earlier = source.bytes ? &*source.bytes : repository.at(before).read(source.path);
    return note == report->notes.end() || earlier == nullptr || is_binary(*earlier) ||
           std::ranges::none_of(note->claims,
                                [&](const auto& checked) { return novelty.may_be_new(checked); });
  });
  const auto earlier = check_as_of(before, sources);
  if (!earlier) return fail(earlier.error());
  novelty.compare_with(*earlier);
  return outdated_lines(*report, novelty);
}

}  // namespace

Reply report_outdated(const Occasion& occasion) {
  // `carry save` has just checked its note.
  if (os::environment("CARRY_SAVING") == "1") return {};
  workspace::Place place = occasion.call.place;
  place.role.reset();
  const auto workspace = workspace::open_workspace(place, occasion.deadline);
  if (!workspace) return {.remark = workspace.error().message};
  const auto before = head_before(*workspace->repository, occasion.call);
  if (!before || *before == workspace->repository->head()) return {};
  const auto text = outdated_since(*workspace, *before);
  // Whichever step was cut short, neither its silence nor its flags can be trusted.
  if (occasion.deadline.passed())
    return {.remark = "time ran out before the notes were checked; run `carry check`"};
  return text ? Reply{.out = *text} : Reply{.remark = text.error().message};
}

}  // namespace carry::hook
