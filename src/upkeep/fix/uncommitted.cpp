#include "upkeep/fix/uncommitted.hpp"

#include <algorithm>

#include "carry/workspace/discovery.hpp"

namespace carry::upkeep {

bool UncommittedGrounds::bear(const check::NoteReport& note, const check::Checked& checked) {
  const auto is_another_file = [&](const check::Evidence& evidence) {
    return evidence.uncommitted && evidence.path != note.path;
  };
  if (std::ranges::any_of(checked.finding.evidence, is_another_file)) return true;
  // A finding may cite a commit, and still count what was changed after it.
  const auto committed = committed_wordings().find(checked.id);
  return committed != committed_wordings().end() && checked.finding.correction &&
         committed->second != checked.finding.correction->replacement;
}

const std::map<std::string, std::string>& UncommittedGrounds::committed_wordings() {
  if (wordings_) return *wordings_;
  wordings_.emplace();
  git::Repository& repository = *workspace_->repository;
  const auto is_note = [&](const git::Dirty& dirty) {
    return workspace::is_note(workspace_->config, dirty.path);
  };
  if (std::ranges::all_of(repository.status(), is_note)) return *wordings_;
  std::vector<check::NoteSource> sources;
  for (const check::NoteReport& note : report_->notes) sources.push_back({note.path, note.note.text});
  const auto at_head = check::check_at(*workspace_, repository.at(repository.head()), std::move(sources));
  if (!at_head) return *wordings_;
  for (const check::NoteReport& note : at_head->notes) {
    for (const check::Checked& checked : note.claims) {
      if (checked.finding.correction) (*wordings_)[checked.id] = checked.finding.correction->replacement;
    }
  }
  return *wordings_;
}

}  // namespace carry::upkeep
