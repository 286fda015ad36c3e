#include "app/restart/objections.hpp"

#include <algorithm>
#include <set>

#include "app/restart/wording.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/credentials.hpp"
#include "carry/text/file_types.hpp"
#include "carry/workspace/discovery.hpp"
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

// Empty if the note has never been saved.
std::string last_saved_text(const workspace::Workspace& workspace, const std::string& path) {
  git::Repository& repository = *workspace.repository;
  const auto last = workspace::SavedVersions(repository, workspace.now->commit(), path).at(0);
  const std::string* const bytes = last ? repository.blob(last->revision.blob) : nullptr;
  return bytes != nullptr ? read::note_text(*bytes) : "";
}

// `.env`, `.env.local` or `prod.env`, whose values are real. Those of `.env.example` are not.
bool is_environment_file(std::string_view path) {
  const auto parts = split(file_name(path), '.');
  return !is_source(path) && !is_document(path) && !is_test_file(path) &&
         std::ranges::any_of(parts, [](std::string_view part) { return is_one_of(part, "env envrc"); }) &&
         std::ranges::none_of(parts, [](std::string_view part) {
           return is_one_of(part, "example sample template dist defaults test ci");
         });
}

std::string credential_places(const std::vector<Credential>& found, std::string_view text) {
  const LineTable lines(text);
  std::vector<std::string> places;
  places.reserve(found.size());
  for (const Credential& credential : found)
    places.push_back(fmt::format("{} on line {}", credential.kind, lines.line_of(credential.named_at)));
  return some_of(std::move(places));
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

bool has_new_line_against_own_work(const workspace::Workspace& workspace, const check::NoteReport& note) {
  if (workspace.role || workspace::find_notes(workspace).carries.size() > 1) return false;
  const std::string earlier = last_saved_text(workspace, note.path);
  return std::ranges::any_of(objections(note, {""}), [&](const check::Checked* checked) {
    const check::Claim& claim = checked->claim;
    const Span words =
        claim.sentence ? note.note.sentences[*claim.sentence].span : note.note.front_matter.span;
    return !contains(earlier, note.note.text_of(words));
  });
}

std::vector<size_t> lines_carried_unanswered(const workspace::Workspace& workspace,
                                             const check::NoteReport& note) {
  if (note.tally().suspect == 0) return {};
  const std::string earlier = last_saved_text(workspace, note.path);
  if (earlier.empty()) return {};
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
  return Error{fmt::format(
      "{} holds what looks like {}. Take the secret out, and say only where it is kept. If it is none, end "
      "that line with {}",
      whose, credential_places(found, text), credential_waiver)};
}

std::optional<Error> credential_in_files(const workspace::Workspace& workspace,
                                         const std::vector<std::string>& paths) {
  git::Repository& repository = *workspace.repository;
  git::Snapshot& head = repository.at(repository.head());
  // Any of the files will do, since the secret may have been moved.
  const auto is_committed = [&](std::string_view secret) {
    return std::ranges::any_of(paths, [&](const std::string& path) {
      const std::string* const bytes = head.read(path);
      return bytes != nullptr && contains(*bytes, secret);
    });
  };
  for (const std::string& path : paths) {
    const bool is_file = workspace.now->type(path) == git::EntryType::file;
    const std::string* const bytes = is_file ? workspace.now->read(path) : nullptr;
    if (bytes == nullptr || is_binary(*bytes)) continue;
    const std::string text = decode(*bytes);
    if (workspace::is_note(workspace.config, path)) {
      if (auto error = credential_objection(text, path)) return error;
      continue;
    }
    std::vector<Credential> found = find_credentials(text);
    std::erase_if(found, [&](const Credential& credential) {
      return (!credential.is_certain && !is_environment_file(path)) || is_committed(credential.span.of(text));
    });
    if (found.empty()) continue;
    return Error{fmt::format(
        "{} would add what looks like {}. Take the secret out, or have git ignore the file. If it is none, "
        "end that line with the comment `not a secret`, or commit the file with git",
        path, credential_places(found, text))};
  }
  return std::nullopt;
}

}  // namespace carry::restart
