#pragma once

#include <string>
#include <vector>

#include "carry/check/check.hpp"
#include "carry/check/context.hpp"

namespace carry::check {

/// Lets the recorded answers that are still current settle a note's questions and revise their claims.
void apply_answers(NoteReport& report, Context& context);

/// `check_notes` as if no answer had been recorded, which is what a new answer is held against.
Result<Report> check_without_answers(const workspace::Workspace& workspace, std::vector<NoteSource> notes);

/// The ids that a note's questions may have, without the cost of checking it.
std::vector<std::string> possible_question_ids(const std::string& path, const read::Note& note);

/// The key under which answers about the question are recorded.
std::string record_key(const Question& question);

/// A piece of evidence as an answer remembers it. The digest of a commit survives a rebase.
struct EvidenceMark {
  git::Oid commit;
  std::string digest;
};

/// The question's evidence, and whatever a suspicion about its statement rests on.
std::vector<EvidenceMark> evidence_marks(const Question& question, const NoteReport& report,
                                         git::Repository& repository, git::Snapshot& now);

}  // namespace carry::check
