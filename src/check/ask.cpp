#include "carry/check/ask.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "carry/base/path.hpp"
#include "carry/evidence/document.hpp"

namespace carry::check {
namespace {

constexpr size_t most_outlined_commits = 150;
constexpr size_t most_commits_with_files = 30;

std::vector<QuotedLine> body_of(const git::Commit& commit) {
  const auto message = evidence::Document::of_message(commit);
  std::vector<QuotedLine> body;
  for (size_t i = 0; i < message.lines().size(); ++i) {
    if (message.lines()[i].field == evidence::Field::body)
      body.push_back({printable(message.text_of(i)), true, i});
  }
  return body;
}

std::vector<CommitOutline> outlines_for(const Asking& asking, git::Repository& repository) {
  std::vector<const git::Commit*> commits;
  std::set<git::Oid> seen;
  const auto add = [&](const git::Oid& id) {
    const git::Commit* const commit = seen.insert(id).second ? repository.commit(id) : nullptr;
    if (commit != nullptr) commits.push_back(commit);
  };
  for (const Question& question : asking.questions) {
    for (const QuestionEvidence& found : question.evidence) add(found.commit);
  }
  const size_t most = commits.size() + most_outlined_commits;
  std::set<git::Oid> starts;
  std::map<git::Oid, int> steps_from_head;
  for (const Question& question : asking.questions) {
    if (!question.then || commits.size() >= most || !starts.insert(question.then).second) continue;
    auto range = repository.commits_between(question.then, asking.report.repository.head);
    if (const git::Commit* const start = repository.commit(question.then)) range.push_back(start);
    add(question.then);
    int steps = 0;
    for (const git::Commit* commit : range) {
      steps_from_head[commit->id] = std::max(steps_from_head[commit->id], ++steps);
      if (commits.size() < most) add(commit->id);
    }
  }
  std::vector<CommitOutline> outlines;
  for (const git::Commit* commit : commits) {
    auto& changes = outlines.emplace_back(CommitOutline{*commit, body_of(*commit)}).changes;
    if (outlines.size() > most_commits_with_files || commit->parents.size() > 1) continue;
    std::ranges::copy_if(repository.changes(commit->id), std::back_inserter(changes),
                         [](const git::Change& change) { return !is_vendored(change.path); });
  }
  // The walks give the order of commits that were made in the same second.
  std::ranges::stable_sort(outlines, {}, [&](const CommitOutline& each) {
    return std::pair(each.commit.time, -steps_from_head[each.commit.id]);
  });
  return outlines;
}

}  // namespace

Result<Asking> ask(const workspace::Workspace& workspace, std::vector<NoteSource> notes,
                   const Selection& selection) {
  auto report = check_notes(workspace, std::move(notes), Excerpts::quoted);
  if (!report) return fail(report.error());
  Asking asking{std::move(*report)};
  for (const Question* question : open_questions(asking.report)) {
    if (selection.limit && asking.questions.size() == *selection.limit) break;
    if (!selection.line || (question->line <= *selection.line && *selection.line <= question->end_line))
      asking.questions.push_back(*question);
  }
  for (const NoteReport& note : asking.report.notes) {
    std::ranges::copy_if(note.questions, std::back_inserter(asking.questions), [&](const Question& question) {
      return selection.with_settled && question.standing == Question::Standing::settled;
    });
  }
  asking.commits = outlines_for(asking, *workspace.repository);
  return asking;
}

}  // namespace carry::check
