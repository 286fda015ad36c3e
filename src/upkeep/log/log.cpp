#include "carry/upkeep/log.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "carry/base/jobs.hpp"
#include "carry/check/series.hpp"
#include "carry/os/clock.hpp"
#include "carry/upkeep/vanished_steps.hpp"
#include "carry/workspace/second_copy.hpp"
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

/// Hands each version's flags on to the next. That lets a version be checked against the commits of its own
/// time only, where following each line to its origin would read the whole history again for every version.
class InheritedFlags {
 public:
  /// The note's tally, with the flags of the version before on the words that it has kept.
  check::Tally pass_through(const check::NoteReport& checked) {
    const read::Note& note = checked.note;
    std::map<Words, check::Verdict> flags;
    check::Tally tally;
    for (const check::Checked& each : checked.claims) {
      const Span sentence = each.claim.sentence ? note.sentences[*each.claim.sentence].span : each.claim.span;
      Words words{note.text_of(sentence), note.text_of(each.claim.span)};
      const auto earlier = flags_.find(words);
      // A cited line holds if it has not moved lately, whatever happened to it before.
      const bool is_true_again = each.finding.verdict == check::Verdict::holds && !each.traits().is_line;
      if (earlier != flags_.end() && !is_true_again) {
        tally.add(flags.insert(flags_.extract(earlier)).position->second);
        continue;
      }
      if (earlier != flags_.end()) flags_.erase(earlier);
      tally.add(each);
      if (check::is_flagged(each.finding.verdict)) flags.emplace(std::move(words), each.finding.verdict);
    }
    // A name that was gone before those commits is no longer seen as a claim at all.
    std::set<std::string_view> in_force;
    for (const read::Sentence& sentence : note.sentences) {
      if (!sentence.stance.superseded) in_force.insert(note.text_of(sentence.span));
    }
    for (const auto& flag : flags_) {
      if (in_force.contains(flag.first.first) && flags.insert(flag).second) tally.add(flag.second);
    }
    flags_ = std::move(flags);
    return tally;
  }

 private:
  using Words = std::pair<std::string, std::string>;  // of the sentence, and of the claim
  std::map<Words, check::Verdict> flags_;
};

/// A version as it is graded by itself, before the flags of earlier ones are handed on to it.
struct Grading {
  GradedVersion graded;
  std::optional<check::NoteReport> report;
};

Grading grade(check::Series& series, const workspace::SavedVersion& version,
              const workspace::SavedVersion* next) {
  // The save before is needed too, for the work that was committed together with this one.
  constexpr size_t recent_saves = 2;
  const workspace::Workspace& workspace = series.workspace();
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
    return {graded};
  }
  graded.bytes = bytes->size();
  git::Snapshot& end =
      next != nullptr ? repository.at(last_moment(repository, version, *next)) : *workspace.now;
  if (version.beside) graded.commits = repository.commits_between(version.beside, end.commit()).size();
  auto report =
      series.check_at(end, {{.path = version.revision.path,
                             .bytes = *bytes,
                             .private_save = version.is_private ? version.revision.commit : git::Oid{},
                             .recent_saves = next != nullptr ? std::optional(recent_saves) : std::nullopt}});
  if (!report) {
    graded.problem = report.error().message;
    return {graded};
  }
  graded.judged_stale = judged_stale_in(report->notes.front());
  if (next != nullptr) graded.vanished = vanished_steps(workspace, report->notes.front(), version, *next);
  return {graded, std::move(report->notes.front())};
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
    total.statements += own.statements;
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
  log.versions.resize(saved.size());
  const auto second_workspace = workspace::second_copy(workspace);
  if (!second_workspace) return fail(second_workspace.error());
  check::Series own(workspace);
  check::Series second(*second_workspace);
  InheritedFlags flags;
  // Every step is reported, whichever thread took it.
  size_t reported = 0;
  const auto report_up_to = [&](size_t count) {
    while (progress && reported < count) progress(++reported, saved.size());
  };
  // Oldest first, a batch at a time, so that the reports of a long history are not all kept.
  constexpr size_t batch_size = 256;
  for (size_t done = 0; done < saved.size(); done += batch_size) {
    std::vector<Grading> batch(std::min(batch_size, saved.size() - done));
    const auto index_of = [&](size_t number) { return saved.size() - 1 - done - number; };
    // The threads work inwards from the two ends, since neighbouring versions share most files.
    size_t from_oldest = 0;
    size_t from_newest = batch.size();
    Jobs(batch.size(), [&](size_t job, Jobs::Thread thread) {
      const bool is_own = thread == Jobs::Thread::own;
      const size_t number = is_own ? from_oldest++ : --from_newest;
      const size_t i = index_of(number);
      batch[number] = grade(is_own ? own : second, saved[i], i > 0 ? &saved[i - 1] : nullptr);
      if (is_own) report_up_to(done + job);
    }).finish();
    for (size_t number = 0; number < batch.size(); ++number) {
      auto& [graded, report] = batch[number];
      if (report) graded.tally = index_of(number) > 0 ? flags.pass_through(*report) : report->tally();
      log.versions[index_of(number)] = std::move(graded);
    }
  }
  report_up_to(saved.size());
  return log;
}

}  // namespace carry::upkeep
