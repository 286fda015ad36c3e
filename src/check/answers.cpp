// What a recorded answer does to later checks, and when it lapses.
#include "check/answers.hpp"

#include <algorithm>
#include <span>

#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/git/history.hpp"
#include "carry/observe/answers.hpp"
#include "carry/text/credentials.hpp"
#include "check/services.hpp"

namespace carry::check {
namespace {

using observe::Answer;
using observe::Judgement;

template <typename Claims>
auto claims_within(Claims& claims, Span span) {
  const auto start = [](const Checked& checked) { return checked.claim.span.begin; };
  return std::span(std::ranges::lower_bound(claims, span.begin, {}, start),
                   std::ranges::lower_bound(claims, span.end, {}, start));
}

std::string short_digest(std::string_view text) {
  return fmt::format("{:016x}", stable_hash(text));
}

EvidenceMark mark_of_commit(git::Repository& repository, const git::Oid& id) {
  const git::Commit* const commit = repository.commit(id);
  return {id, short_digest(commit != nullptr ? fmt::format("{} {}", commit->author_time, commit->subject)
                                             : id.hex())};
}

class AnswerReader {
 public:
  AnswerReader(NoteReport& report, Context& context) : report_(report), context_(context) {}

  void apply(Question& question) {
    if (question.standing == Question::Standing::settled) return;
    bool is_deferred = false;
    for (const Answer& answer :
         observe::answers_about(context_.run.record.get(repository()), record_key(question))) {
      if (was_written_anew(question, answer)) break;
      if (answer.judgement == Judgement::stale && rests_on_this_history(answer))
        return flag(question, answer);
      if (answer.judgement == Judgement::stale) continue;
      // An answer that has lapsed does not bring back the one that it replaced.
      const bool is_current = !has_new_evidence(question, answer);
      if (answer.judgement == Judgement::holds && is_current) return clear(question, answer);
      if (answer.judgement == Judgement::holds) break;
      is_deferred = is_deferred || is_current;
    }
    if (is_deferred) question.standing = Question::Standing::deferred;
  }

  void finish() {
    report_.claims.insert(report_.claims.end(), added_.begin(), added_.end());
    std::ranges::stable_sort(report_.claims, {},
                             [](const Checked& checked) { return checked.claim.span.begin; });
  }

 private:
  git::Repository& repository() const { return context_.repository; }

  bool reaches(const git::Oid& tip, const git::Oid& commit) const {
    return tip && commit && repository().is_ancestor(commit, tip) == true;
  }

  /// The same words, deleted and written again after the answer, are another statement.
  bool was_written_anew(const Question& question, const Answer& answer) const {
    return answer.written && question.then != answer.written && question.then != answer.head &&
           reaches(question.then, answer.head);
  }

  /// What made a statement stale on one branch may not have happened on another, or may have been reverted.
  bool rests_on_this_history(const Answer& answer) const {
    const git::Oid tip = context_.now.commit();
    if (answer.cited_commits.empty())
      return !answer.head || reaches(tip, answer.head) || is_rewritten(answer.head);
    return std::ranges::any_of(answer.cited_commits, [&](const git::Oid& id) {
      if (!reaches(tip, id)) return is_rewritten(id);
      const git::Commit* const commit = repository().commit(id);
      const git::Commit* const revert =
          commit != nullptr ? git::revert_of(repository(), *commit, tip) : nullptr;
      return revert == nullptr || reaches(answer.head, revert->id);
    });
  }

  /// Whether an amend or a rebase has brought the commit here under another hash.
  bool is_rewritten(const git::Oid& id) const {
    const git::Commit* const old = repository().commit(id);
    return old != nullptr && std::ranges::any_of(repository().commits_between(id, context_.now.commit()),
                                                 [&](const git::Commit* commit) {
                                                   return commit->author_time == old->author_time &&
                                                          commit->subject == old->subject;
                                                 });
  }

  bool has_new_evidence(const Question& question, const Answer& answer) const {
    return std::ranges::any_of(
        evidence_marks(question, report_, repository(), context_.now), [&](const EvidenceMark& mark) {
          return std::ranges::find(answer.evidence_seen, mark.digest) == answer.evidence_seen.end() &&
                 !reaches(answer.head, mark.commit) && !changes_only_this_note(mark.commit);
        });
  }

  bool changes_only_this_note(const git::Oid& commit) const {
    return commit && std::ranges::all_of(repository().changes(commit), [&](const git::Change& change) {
             return change.path == report_.path;
           });
  }

  // A fetched answer was not cleaned here, so its text is cleaned whenever it is read.
  Finding finding_from(const Answer& answer) const {
    const bool is_stale = answer.judgement == Judgement::stale;
    Finding found = finding(is_stale ? Verdict::suspect : Verdict::holds, "answered",
                            is_stale ? "a reader judged this stale" : "a reader judged that this holds");
    found.by = Basis::answer;
    std::vector<std::string> cited;
    for (const git::Oid& id : answer.cited_commits) {
      const git::Commit* const commit = repository().commit(id);
      if (commit != nullptr) cite(found, commit);
      cited.push_back(id.brief());
    }
    for (const std::string& path : answer.cited_paths) {
      cited.push_back(observe::cleaned_remark(path));
      found.evidence.push_back({.path = cited.back(), .summary = "cited by the reader"});
    }
    if (!cited.empty()) found.message += fmt::format(" (see {})", join(cited, ", "));
    if (!answer.why.empty()) found.message += fmt::format(": \"{}\"", observe::cleaned_remark(answer.why));
    return found;
  }

  static bool is_open_to_answers(const Checked& checked) {
    return checked.finding.verdict == Verdict::suspect || checked.finding.verdict == Verdict::unknown;
  }

  void flag(Question& question, const Answer& answer) {
    question.standing = Question::Standing::settled;
    const auto claims = claims_within(report_.claims, question.span);
    // One claim carries the answer: a task, or else the statement as a whole.
    const auto aptness = [](const Checked& checked) {
      if (!is_open_to_answers(checked)) return 0;
      const bool is_suspect = checked.finding.verdict == Verdict::suspect;
      return (checked.traits().is_task ? 2 : 0) + (checked.traits().is_statement ? 1 : 0) +
             (is_suspect ? 4 : 0);
    };
    const auto best = std::ranges::max_element(claims, {}, aptness);
    (best != claims.end() && aptness(*best) > 0 ? *best : add_statement(question)).finding =
        finding_from(answer);
  }

  void clear(Question& question, const Answer& answer) {
    question.standing = Question::Standing::settled;
    bool is_shown = false;
    for (Checked& checked : claims_within(report_.claims, question.span)) {
      // What takes a run or a reading is not known by reading commits.
      if (!is_open_to_answers(checked) ||
          (checked.finding.verdict == Verdict::unknown && !checked.finding.observe.empty()))
        continue;
      checked.finding = finding_from(answer);
      is_shown = true;
    }
    if (!is_shown) add_statement(question).finding = finding_from(answer);
  }

  Checked& add_statement(const Question& question) {
    const std::string_view kind =
        std::ranges::find_if(kinds(), [](const Kind& each) { return each.traits.is_statement; })->name;
    const Claim claim{.span = question.span, .sentence = question.sentence};
    added_.push_back({new_id(kind, claim, context_), kind, claim, {}, question.then});
    return added_.back();
  }

  NoteReport& report_;
  Context& context_;
  std::vector<Checked> added_;
};

}  // namespace

std::string record_key(const Question& question) {
  return observe::statement_key(question.path, question.id + question.text);
}

std::vector<EvidenceMark> evidence_marks(const Question& question, const NoteReport& report,
                                         git::Repository& repository, git::Snapshot& now) {
  std::vector<EvidenceMark> marks;
  const auto add = [&](const git::Oid& commit, const std::string& path) {
    if (commit) return marks.push_back(mark_of_commit(repository, commit));
    const std::string* const bytes = path.empty() || path == report.path ? nullptr : now.read(path);
    marks.push_back({{}, short_digest(path + (bytes != nullptr ? *bytes : ""))});
  };
  for (const QuestionEvidence& found : question.evidence) {
    if (!found.is_present_file) add(found.commit, found.path);
  }
  for (const Checked& checked : claims_within(report.claims, question.span)) {
    const Finding& found = checked.finding;
    if (found.verdict != Verdict::suspect) continue;
    if (found.evidence.empty() || !found.evidence.front().commit) {
      marks.push_back(
          {{}, short_digest(fmt::format("{} {} {}", checked.kind, found.reason, found.now.value_or("")))});
    } else {
      add(found.evidence.front().commit, "");
    }
  }
  return marks;
}

void apply_answers(NoteReport& report, Context& context) {
  if (report.questions.empty() || context.run.record.get(context.repository).is_empty()) return;
  AnswerReader reader(report, context);
  for (Question& question : report.questions) reader.apply(question);
  reader.finish();
}

}  // namespace carry::check
