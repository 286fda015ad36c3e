#include "carry/upkeep/log.hpp"

#include <algorithm>

#include "carry/check/check.hpp"
#include "carry/os/clock.hpp"
#include "carry/upkeep/vanished_steps.hpp"
#include "carry/workspace/versions.hpp"

namespace carry::upkeep {
namespace {

// The last commit at which a version was what a session would have read. Work that is committed together
// with the next version misled nobody.
git::Oid last_moment(git::Repository& repository, const workspace::SavedVersion& version,
                     const workspace::SavedVersion& next) {
  if (next.is_private) return next.beside;
  if (const git::Commit* const replacing = repository.commit(next.revision.commit)) {
    for (const git::Oid& parent : replacing->parents) {
      if (repository.at(parent).blob(version.revision.path) == version.revision.blob) return parent;
    }
  }
  return version.beside;
}

std::vector<JudgedStale> judged_stale_in(const check::NoteReport& report) {
  std::vector<JudgedStale> judged;
  for (const check::Checked& checked : report.claims) {
    const Span span = checked.claim.span;
    if (checked.finding.by != check::Basis::answer || !is_flagged(checked.finding.verdict)) continue;
    judged.push_back({report.note.lines.line_of(span.begin), std::string(report.note.text_of(span)),
                      checked.finding.message});
  }
  return judged;
}

GradedVersion grade(const workspace::Workspace& workspace, const workspace::SavedVersion& version,
                    const workspace::SavedVersion* next) {
  git::Repository& repository = *workspace.repository;
  GradedVersion graded{.revision = version.revision};
  const git::Commit* const commit = repository.commit(version.revision.commit);
  const git::Commit* const replacing = next != nullptr ? repository.commit(next->revision.commit) : nullptr;
  const std::string* const bytes = repository.blob(version.revision.blob);
  if (next != nullptr) graded.replaced_by = next->revision.commit;
  if (commit != nullptr) {
    graded.subject = commit->subject;
    graded.saved_time = commit->time;
    graded.stood = std::max<int64_t>(0, (replacing != nullptr ? replacing->time : os::now()) - commit->time);
  }
  if (bytes == nullptr) {
    graded.problem = "this clone lacks its text";
    return graded;
  }
  graded.bytes = bytes->size();
  git::Snapshot& end =
      next != nullptr ? repository.at(last_moment(repository, version, *next)) : *workspace.now;
  if (version.beside) graded.commits = repository.commits_between(version.beside, end.commit()).size();
  const auto report =
      check::check_at(workspace, end,
                      {{.path = version.revision.path,
                        .bytes = *bytes,
                        .private_save = version.is_private ? version.revision.commit : git::Oid{}}});
  if (report) {
    graded.tally = report->tally();
    graded.judged_stale = judged_stale_in(report->notes.front());
    if (next != nullptr) graded.vanished = vanished_steps(workspace, report->notes.front(), version, *next);
  } else {
    graded.problem = report.error().message;
  }
  return graded;
}

}  // namespace

check::Tally NoteLog::tally() const {
  check::Tally total;
  for (const GradedVersion& version : versions) {
    const check::Tally own = version.tally.value_or(check::Tally{});
    total.holds += own.holds;
    total.stale += own.stale;
    total.wrong += own.wrong;
    total.suspect += own.suspect;
    total.unknown += own.unknown;
  }
  return total;
}

size_t NoteLog::misleading() const {
  return static_cast<size_t>(std::ranges::count_if(
      versions, [](const GradedVersion& version) { return version.tally && version.tally->flagged() > 0; }));
}

Result<NoteLog> grade_versions(const workspace::Workspace& workspace, const std::string& path,
                               const Progress& progress) {
  workspace::SavedVersions history(*workspace.repository, workspace.now->commit(), path);
  std::vector<workspace::SavedVersion> saved;
  while (auto version = history.at(saved.size())) saved.push_back(std::move(*version));
  if (saved.empty()) {
    if (const auto bytes = workspace::read_note(workspace, path); !bytes) return fail(bytes.error());
    return fail("{} has no saved version yet; `carry save` makes the first", path);
  }
  NoteLog log{path, saved.front().is_private, !history.is_cut_short()};
  for (size_t i = 0; i < saved.size(); ++i) {
    log.versions.push_back(grade(workspace, saved[i], i > 0 ? &saved[i - 1] : nullptr));
    if (progress) progress(i + 1, saved.size());
  }
  return log;
}

}  // namespace carry::upkeep
