#include "carry/evidence/inquiry.hpp"

namespace carry::evidence {

bool Inquiry::could_finish(const IndexedCommit& entry) const {
  const CommitEffects& did = commits.effects(*entry.commit);
  const bool is_desk_work = task.action == Action::plan || task.action == Action::decide;
  if (did.is_undone || (entry.says_planned && !is_desk_work)) return false;
  if (&entry == window.own && !did.changes_code) return false;
  if (is_desk_work || task.action == Action::document) return did.changes_documents || did.changes_code;
  return did.changes_code || (did.changes_documents && entry.says_finished);
}

}  // namespace carry::evidence
