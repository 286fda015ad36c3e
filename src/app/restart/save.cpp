#include "carry/app/restart/save.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/restart/note_commit.hpp"
#include "app/restart/objections.hpp"
#include "app/restart/trailers.hpp"
#include "app/restart/wording.hpp"
#include "carry/app/restart/carry_file.hpp"
#include "carry/base/path.hpp"
#include "carry/brief/gather.hpp"
#include "carry/check/check.hpp"
#include "carry/git/private_note.hpp"
#include "carry/os/file.hpp"
#include "carry/os/session.hpp"
#include "carry/os/signals.hpp"
#include "carry/text/encoding.hpp"
#include "carry/upkeep/vanished_steps.hpp"
#include "carry/workspace/discovery.hpp"

namespace carry::restart {
namespace {

// The form of the usual subjects passes the hooks that demand conventional commits.
NoteCommit commit_for(const std::string& path, const SaveRequest& request,
                      const std::optional<std::string>& recovered) {
  const auto usual = fmt::format("chore: {} {}", recovered ? "recover" : "save", one_line(path));
  std::string message = fmt::format("{}\n\n{}", trim(request.message.value_or(usual)),
                                    save_trailers(path, request.is_checkpoint));
  if (recovered) message += fmt::format("{}: {}\n", brief::recovered_trailer, *recovered);
  return {.path = path,
          .message = std::move(message),
          .with_message = request.message.value_or("chore: save work in progress"),
          .patience = request.patience};
}

Result<std::string> companion(const workspace::Workspace& workspace, const std::string& argument) {
  auto path = workspace::repository_path(workspace, argument);
  if (!path || path->empty()) return path;
  git::Repository& repository = *workspace.repository;
  if (os::inspect(join_path(repository.root(), *path)).type == os::FileType::none) {
    if (repository.at(repository.head()).exists(*path)) return path;
    return fail("--with {}: there is no such file or folder", argument);
  }
  if (!is_private(repository, *path)) return path;
  return fail("--with {}: {}", argument,
              git::private_tip(repository, *path) ? "it is a private note" : "git ignores it");
}

// Git lists a private note as untracked where no rule ignores it, but no commit is owed for it.
std::vector<std::string> uncommitted_paths(git::Repository& repository) {
  const std::vector<std::string> private_notes = git::privately_saved(repository);
  std::vector<std::string> paths;
  for (const git::Dirty& dirty : repository.status()) {
    if (!dirty.untracked || std::ranges::count(private_notes, dirty.path) == 0) paths.push_back(dirty.path);
  }
  return paths;
}

// The other files, and the commit's message, are as public afterwards as the carry.
std::optional<Error> credential_beside_note(const workspace::Workspace& workspace, const NoteCommit& commit) {
  if (auto error = credential_objection(commit.with_message, "--message")) return error;
  if (commit.with.empty()) return std::nullopt;
  std::vector<std::string> paths = uncommitted_paths(*workspace.repository);
  std::erase_if(paths, [&](const std::string& path) {
    return path == commit.path ||
           std::ranges::none_of(commit.with, [&](const std::string& with) { return is_within(path, with); });
  });
  return credential_in_files(workspace, paths);
}

/// Judges each text of the note that a save meets, and keeps what it found in the latest.
class Review {
 public:
  Review(const SaveRequest& request, const NoteCommit& commit, SaveOutcome& outcome)
      : request_(&request), commit_(&commit), outcome_(&outcome) {}

  /// Why the text must not be saved, if anything says so. Fails if it cannot be checked.
  Result<std::optional<Error>> of(const workspace::Workspace& workspace, const std::string& bytes) {
    if (auto error = credential_objection(decode(bytes), "it")) return error;
    auto report = check::check_notes(workspace, {{.path = commit_->path, .bytes = bytes}});
    if (!report) return fail(report.error());
    const check::NoteReport& note = outcome_->report.emplace(std::move(*report)).notes.front();
    outcome_->warnings = upkeep::belief_warnings(workspace, note);
    remarks_.clear();
    name_vanished_steps(workspace, note);
    if (auto error = untrue_claims(workspace, note)) return error;
    return unanswered_lines(workspace, note);
  }

  const std::vector<std::string>& remarks() const { return remarks_; }

 private:
  void name_vanished_steps(const workspace::Workspace& workspace, const check::NoteReport& note) {
    constexpr size_t longest_step = 120;
    for (const read::OpenStep& step :
         upkeep::steps_about_to_vanish(workspace, note, request_->message.value_or(""))) {
      remarks_.push_back(
          fmt::format("an open step is gone, and no commit or word accounts for it: \"{}\". Put it "
                      "back, or say why it was dropped",
                      shortened(step.text, longest_step)));
    }
  }

  std::optional<Error> unanswered_lines(const workspace::Workspace& workspace,
                                        const check::NoteReport& note) {
    const std::vector<size_t> lines = lines_carried_unanswered(workspace, note);
    if (lines.empty()) return std::nullopt;
    const std::string text = fmt::format(
        "it carries {} forward unanswered ({}:{}). Correct the note, or see the evidence with `carry ask` "
        "and judge "
        "with `carry answer {}:{} holds|stale|unknown`",
        counted(lines.size(), "flagged line"), note.path, fmt::join(lines, ", "), shell_word(note.path),
        lines.front());
    if (workspace.config.requires_recheck && !request_->force)
      return Error{fmt::format("{}, as `recheck: required` in {} asks", text, workspace::config_file)};
    remarks_.push_back(text);
    return std::nullopt;
  }

  std::optional<Error> untrue_claims(const workspace::Workspace& workspace, const check::NoteReport& note) {
    const check::Tally tally = note.tally();
    const size_t untrue = tally.stale + tally.wrong;
    if (untrue == 0) return std::nullopt;
    if (objections(note, commit_->with).empty() && !has_new_line_against_own_work(workspace, note)) {
      remarks_.push_back(fmt::format("only uncommitted work contradicts {}", counted(untrue, "claim")));
    } else if (request_->force) {
      remarks_.push_back(fmt::format("saved with {}, as --force asked", counted(untrue, "untrue claim")));
    } else {
      return Error{fmt::format("it has {}. Correct the note, or save it as it is with --force",
                               counted(untrue, "untrue claim"))};
    }
    return std::nullopt;
  }

  const SaveRequest* request_;
  const NoteCommit* commit_;
  SaveOutcome* outcome_;
  std::vector<std::string> remarks_;
};

Result<NoteCommit> plan_commit(const workspace::Workspace& workspace, const SaveRequest& request) {
  const auto path = locate_carry(workspace, request.note);
  if (!path) return fail(path.error());
  if (!*path) return fail("{}", no_carry_found);
  if (request.message && trim(*request.message).empty()) return fail("--message is empty");
  NoteCommit commit = commit_for(**path, request, std::nullopt);
  for (const auto& argument : request.with) {
    auto other = companion(workspace, argument);
    if (!other) return fail(other.error());
    commit.with.push_back(std::move(*other));
  }
  return commit;
}

}  // namespace

Result<SaveOutcome> save(const workspace::Place& place, const SaveRequest& request) {
  const int signals_before = os::signals_caught();
  const auto workspace = workspace::open_workspace(place);
  if (!workspace) return fail(workspace.error());
  auto commit = plan_commit(*workspace, request);
  if (!commit) return fail(commit.error());
  SaveOutcome outcome{
      .path = commit->path, .folder = workspace->folder, .is_checkpoint = request.is_checkpoint};
  const auto refused = [&](const Error& why) {
    outcome.saved = fail(why);
    return std::move(outcome);
  };
  if (const auto why = obstacle(*workspace, commit->path)) return refused(*why);
  if (const auto why = credential_beside_note(*workspace, *commit)) return refused(*why);

  auto bytes = workspace::read_note(*workspace, commit->path);
  if (!bytes) return fail(bytes.error());
  Review review(request, *commit, outcome);
  const auto objection = review.of(*workspace, *bytes);
  if (!objection) return fail(objection.error());
  if (os::signals_caught() != signals_before) return refused({"it was interrupted"});
  if (*objection) return refused(**objection);

  commit->vet = [&](const workspace::Workspace& now, const std::string& changed) {
    const auto found = review.of(now, changed);
    return found ? *found : found.error();
  };
  outcome.saved = commit_note(place, *commit, std::move(*bytes));
  if (!outcome.saved) return outcome;
  std::vector<std::string>& remarks = outcome.saved->remarks;
  remarks.insert(remarks.end(), review.remarks().begin(), review.remarks().end());
  if (auto left = uncommitted_work(place)) remarks.push_back(std::move(*left));
  return outcome;
}

Result<Saved> save_unchecked(const workspace::Place& place, const std::string& path,
                             const SaveRequest& request, const std::optional<std::string>& recovered) {
  const auto workspace = workspace::open_workspace(place);
  if (!workspace) return fail(workspace.error());
  auto bytes = workspace::read_note(*workspace, path);
  if (!bytes) return fail(bytes.error());
  NoteCommit commit = commit_for(path, request, recovered);
  commit.vet = [](const workspace::Workspace&, const std::string& text) {
    return credential_objection(decode(text), "it");
  };
  if (const auto objection = commit.vet(*workspace, *bytes)) return fail(*objection);
  return commit_note(place, commit, std::move(*bytes));
}

std::optional<std::string> uncommitted_work(const workspace::Place& place) {
  const auto repository = git::Repository::open(place.folder);
  if (!repository) return std::nullopt;
  std::vector<std::string> paths = uncommitted_paths(**repository);
  std::erase_if(paths, [&](const std::string& path) {
    return os::is_own_output(join_path((*repository)->root(), path));
  });
  if (paths.empty()) return std::nullopt;
  return fmt::format("{} left uncommitted: {}", counted(paths.size(), "file"), some_of(paths));
}

}  // namespace carry::restart
