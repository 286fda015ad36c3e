#include "app/restart/objections.hpp"

#include <algorithm>
#include <set>

#include "app/restart/wording.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"
#include "carry/workspace/versions.hpp"

namespace carry::restart {
namespace {

/// Whether the evidence is a change that will still be uncommitted after the save.
bool is_passing_state(const check::Evidence& evidence, const check::Checked& checked,
                      const std::string& note_path, const std::vector<std::string>& with) {
  if (!evidence.uncommitted) return false;
  // What makes "the tree is clean" untrue is mended by committing it.
  if (checked.traits().is_uncommitted_state) return true;
  const auto holds_it = [&](const std::string& path) {
    return is_within(evidence.path, path) || (!evidence.path.empty() && is_within(path, evidence.path));
  };
  return evidence.path != note_path && std::ranges::none_of(with, holds_it);
}

// An answer of `holds` has cleared the flag, `stale` has become its basis, and `unknown` defers the question.
bool is_answered(const check::NoteReport& note, const check::Checked& checked) {
  return checked.finding.by == check::Basis::answer ||
         std::ranges::any_of(note.questions, [&](const check::Question& question) {
           return question.standing == check::Question::Standing::deferred &&
                  question.span.overlaps(checked.claim.span);
         });
}

}  // namespace

std::vector<const check::Checked*> objections(const check::NoteReport& note,
                                              const std::vector<std::string>& with) {
  std::vector<const check::Checked*> standing;
  std::set<std::string_view> proven;
  for (const auto& checked : note.claims) {
    if (!check::is_proven(checked.finding.verdict)) continue;
    standing.push_back(&checked);
    proven.insert(checked.id);
  }
  const auto is_excused = [&](const check::Checked* checked) {
    const auto& evidence = checked->finding.evidence;
    const auto is_passing = [&](const auto& one) { return is_passing_state(one, *checked, note.path, with); };
    // A conclusion with no evidence of its own is as good as the untrue claims that it rests on, and
    // those object for themselves.
    if (evidence.empty()) {
      return std::ranges::any_of(checked->depends_on, [&](const auto& id) { return proven.contains(id); });
    }
    return std::ranges::all_of(evidence, is_passing);
  };
  std::erase_if(standing, is_excused);
  return standing;
}

std::vector<size_t> lines_carried_unanswered(const workspace::Workspace& workspace,
                                             const check::NoteReport& note) {
  if (note.tally().suspect == 0) return {};
  git::Repository& repository = *workspace.repository;
  const auto last = workspace::SavedVersions(repository, workspace.now->commit(), note.path).at(0);
  const std::string* const bytes = last ? repository.blob(last->revision.blob) : nullptr;
  if (bytes == nullptr) return {};
  const std::string earlier = read::note_text(*bytes);
  std::set<size_t> lines;
  for (const check::Checked& checked : note.claims) {
    if (checked.finding.verdict != check::Verdict::suspect || is_answered(note, checked)) continue;
    // A line that was reworded keeps the date of its first writing.
    const bool is_older = checked.then && checked.then != note.written;
    if (is_older || contains(earlier, note.note.text_of(checked.claim.span)))
      lines.insert(note.note.lines.line_of(checked.claim.span.begin));
  }
  return {lines.begin(), lines.end()};
}

std::optional<Error> credential_objection(std::string_view text, std::string_view whose) {
  const std::vector<Credential> found = find_credentials(text);
  if (found.empty()) return std::nullopt;
  const LineTable lines(text);
  std::vector<std::string> places;
  places.reserve(found.size());
  for (const Credential& credential : found) {
    places.push_back(fmt::format("{} on line {}", credential.kind, lines.line_of(credential.named_at)));
  }
  return Error{fmt::format(
      "{} holds what looks like {}. Take the secret out, and say only where it is kept. If it is none, end "
      "that line with {}",
      whose, some_of(std::move(places)), credential_waiver)};
}

}  // namespace carry::restart
