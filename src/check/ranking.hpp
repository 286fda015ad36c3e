#pragma once

#include <vector>

#include "carry/check/context.hpp"
#include "carry/check/report.hpp"
#include "carry/evidence/clues.hpp"
#include "carry/evidence/commit_index.hpp"
#include "carry/evidence/retrieval.hpp"

namespace carry::check {

/// Finds the evidence for all the statements of one note, and scores each.
class Ranking {
 public:
  /// The note's own. The first call starts reading the commits, beside whatever is checked next.
  static Ranking& of(Context& context);
  explicit Ranking(Context& context);

  const evidence::Sources& sources() const { return sources_; }
  evidence::CommitIndex& commits() { return commits_; }
  /// For the statement in which the span begins.
  const std::vector<evidence::Candidate>& candidates(Span span);

  /// Takes what was found for a task as the clues of its statement. It must come before `weigh`.
  void add_task(Span span, const evidence::Clues& clues);
  /// Completes every statement's features in the light of the exact checks. Only the first call counts.
  void weigh(const std::vector<Checked>& checked);
  bool is_suspect(Span span) const;

  /// Adds a question for each statement, and flags those that are suspect and not yet flagged.
  void add_questions(NoteReport& report);
  /// Adds the telling lines, and the files as they are now, to the evidence of the open questions.
  void quote_evidence(NoteReport& report);

 private:
  /// The number of statements if the offset lies in none.
  size_t statement_at(size_t offset) const;
  std::vector<QuestionEvidence> evidence_for(size_t statement, const std::vector<Checked*>& claims,
                                             const evidence::CommitShares& cited_first);

  Context* context_;
  evidence::Sources sources_;
  evidence::CommitIndex commits_;
  std::vector<evidence::Statement> statements_;
  std::vector<evidence::Query> queries_;
  std::vector<Then> thens_;
  std::vector<evidence::Clues> clues_;
  evidence::Retrieval retrieval_;
  bool is_weighed_ = false;
};

}  // namespace carry::check
