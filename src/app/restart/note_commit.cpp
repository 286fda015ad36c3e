#include "app/restart/note_commit.hpp"

#include <algorithm>

#include "app/restart/scratch.hpp"
#include "app/restart/trailers.hpp"
#include "app/restart/wording.hpp"
#include "carry/app/restart/carry_file.hpp"
#include "carry/base/path.hpp"
#include "carry/git/index.hpp"
#include "carry/git/writer.hpp"
#include "carry/os/file.hpp"
#include "carry/os/lock.hpp"
#include "carry/os/process.hpp"
#include "carry/os/signals.hpp"

namespace carry::restart {
namespace {

constexpr const char* saving_variable = "CARRY_SAVING";
/// Every role of a shared tree may be ahead in the queue, each with slow hooks.
constexpr auto queue_patience = std::chrono::minutes(10);
/// A commit is made again if the note changed meanwhile, or a peer's commit got in its way.
constexpr int most_rounds = 5;

/// One save, under carry's lock. A hook's change to the note cannot be told from an editor's, so every
/// change is treated as the author's: it is vetted, and never written over without a copy.
class NoteCommitter {
 public:
  NoteCommitter(const workspace::Place& place, const NoteCommit& request, std::string vetted)
      : place_(&place), request_(&request), vetted_(std::move(vetted)) {}

  Result<Saved> run() {
    if (auto opened = reopen(); !opened) return fail(opened.error());
    if (auto error = obstacle(workspace_, path())) return fail(*error);
    auto done = is_private(repository(), path()) ? save_privately() : save_on_branch();
    keep_vetted_text();
    if (done) return saved_;
    for (const std::string& remark : saved_.remarks) done.error().message += "\n" + remark;
    return fail(done.error());
  }

 private:
  git::Repository& repository() const { return *workspace_.repository; }
  const std::string& path() const { return request_->path; }
  std::string file() const { return join_path(repository().root(), path()); }
  std::string on_disk() const { return os::read_file(file(), read::size_limit).value_or(""); }

  Result<> reopen() {
    return workspace::open_workspace(*place_).map(
        [&](workspace::Workspace&& fresh) { workspace_ = std::move(fresh); });
  }

  void remark(std::string text) {
    if (std::ranges::count(saved_.remarks, text) == 0) saved_.remarks.push_back(std::move(text));
  }

  /// The name follows from the text, so no text takes another's place.
  Result<> set_aside(const std::string& text, std::string_view what) {
    const std::string copy = scratch_path(repository(), fmt::format("set-aside/{:016x}", stable_hash(text)));
    auto written = os::write_copy(copy, text);
    remark(written ? fmt::format("{} is kept in {}", what, copy) : written.error().message);
    return written;
  }

  bool is_emptied() const {
    const NoteState state = state_of(workspace_, path());
    return state == NoteState::missing || state == NoteState::empty;
  }

  void keep_vetted_text() {
    if (contains(on_disk(), vetted_)) return;
    if (is_emptied() && os::write_file(file(), vetted_)) {
      remark("the note was emptied during the save, and is back as written");
    } else {
      static_cast<void>(set_aside(vetted_, "the note changed during the save; its earlier text"));
    }
  }

  Result<> vet_changes() {
    std::string text = on_disk();
    if (text == vetted_) return {};
    if (is_emptied()) return fail("a git hook emptied it");
    if (const auto error = request_->vet(workspace_, text)) {
      const auto earlier = saved_.commit ? fmt::format(", after the commit {}", saved_.commit.brief()) : "";
      return fail("it was edited during the save{}, and now {}", earlier, error->message);
    }
    keep_vetted_text();
    vetted_ = std::move(text);
    remark(
        fmt::format("a git hook or an editor changed {} during the save; the new text was checked", path()));
    return {};
  }

  /// Says whether the commit was made, which it is not if `request.checked` had changed.
  Result<bool> commit(git::CommitRequest request) {
    request.environment = {{saving_variable, "1"}};
    request.patience = request_->patience;
    for (const auto& other : request_->with) {
      const bool is_in_head = repository().at(repository().head()).type(other) == git::EntryType::file;
      (is_in_head ? request.files : request.other_paths).push_back(other);
    }
    if (!request.other_paths.empty()) request.left_out = private_notes_not_ignored();
    const auto made = git::commit_only(repository(), request);
    if (!made) return fail(made.error());
    if (!*made) return false;
    saved_.commit = (*made)->id;
    saved_.hook_output += (*made)->output;
    if (!(*made)->extra_files.empty())
      remark(fmt::format("a git hook added to the commit: {}", some_of((*made)->extra_files)));
    return true;
  }

  std::vector<std::string> private_notes_not_ignored() const {
    std::vector<std::string> notes = git::privately_saved(repository());
    const auto ignored =
        git::covered_by_ignore_rules(repository(), notes).value_or(std::vector<std::string>{});
    std::erase_if(notes, [&](const std::string& note) {
      return std::ranges::count(ignored, note) > 0 || git::is_tracked(repository(), note);
    });
    return notes;
  }

  Result<bool> commit_on_branch(bool only_as_vetted) {
    git::CommitRequest request{.message = request_->message, .files = {path()}};
    if (only_as_vetted) request.checked = {path(), vetted_};
    // After `git mv`, a commit of the new name alone would leave two notes in the tree.
    if (!repository().at(repository().head()).exists(path())) {
      const auto former = git::name_before_staged_rename(repository(), path());
      if (former && !repository().working_tree().exists(*former)) request.files.push_back(*former);
    }
    return commit(std::move(request));
  }

  // No commit can catch up with a hook that changes the note every time, so the note goes back to its commit.
  bool go_back_to_commit() {
    const std::string* const held = repository().at(saved_.commit).read(path());
    return held != nullptr && *held == vetted_ &&
           set_aside(on_disk(),
                     fmt::format("{} changed at every commit, so it is left as committed; its last change",
                                 path())) &&
           os::write_file(file(), vetted_);
  }

  Result<> save_on_branch() {
    const int signals_before = os::signals_caught();
    bool held_back_once = false;
    bool rejected_once = false;
    bool rewritten_once = false;
    for (int round = 1; round <= most_rounds; ++round) {
      if (auto vetted = vet_changes(); !vetted) return vetted;
      // A hook that stages a new time stamp at every commit would be held back for ever.
      const auto made = commit_on_branch(!held_back_once);
      // Formatters commonly correct a file and fail, and then pass what they wrote.
      const bool may_pass_now = on_disk() != vetted_ && os::signals_caught() == signals_before;
      if (!made && (!may_pass_now || std::exchange(rejected_once, true))) return fail(made.error());
      if (auto opened = reopen(); !opened) return opened;
      held_back_once |= made && !*made;
      if (!made || !*made) continue;
      if (state_of(workspace_, path()) != NoteState::saved &&
          (!std::exchange(rewritten_once, true) || !go_back_to_commit())) {
        continue;
      }
      if (auto vetted = vet_changes(); !vetted) return vetted;
      // git passes every committer's message through one file, so a peer's can take the place of ours.
      const git::Commit* save = repository().commit(saved_.commit);
      const bool has_trailers = save != nullptr && is_save_of(*save, path());
      if (!has_trailers && round < most_rounds) continue;
      if (!has_trailers)
        remark("a git hook removes the Carry trailers, so no loop will see a request to restart");
      if (!repository().branch()) remark("HEAD is detached, so no branch holds this save");
      return {};
    }
    return fail("it differs from its commit again and again; a git hook may be rewriting it");
  }

  Result<> save_privately() {
    if (auto vetted = vet_changes(); !vetted) return vetted;
    git::Oid head = repository().head();
    if (!request_->with.empty()) {
      if (auto made = commit({.message = request_->with_message}); !made) return fail(made.error());
      head = saved_.commit;
      remark(fmt::format("committed {} in {}", some_of(request_->with), head.brief()));
      if (auto vetted = reopen().and_then([&] { return vet_changes(); }); !vetted) return vetted;
    }
    const auto save = git::commit_privately(repository(), path(), vetted_, request_->message, head);
    if (!save) return fail(save.error());
    saved_.commit = *save;
    saved_.private_ref = git::private_ref(repository(), path());
    // Without the marker a loop still finds this save when the session exits.
    static_cast<void>(os::write_file(scratch_path(repository(), private_save_marker), save->hex()));
    if (const auto ignored = git::covered_by_ignore_rules(repository(), {path()});
        ignored && ignored->empty()) {
      remark(
          fmt::format("no ignore rule covers {} here, but its earlier saves were private; to put it on the "
                      "branch, `git add` it and save again",
                      path()));
    }
    return {};
  }

  const workspace::Place* place_;
  const NoteCommit* request_;
  std::string vetted_;
  workspace::Workspace workspace_;
  Saved saved_;
};

// An agent's sandbox commonly lets it write the note and nothing in .git.
Error with_sandbox_advice(Error error) {
  const std::string advice = fmt::format(
      ". The git directory cannot be written, as under a sandbox that protects it. The note is on disk as "
      "written: save it with the `save` tool of `carry mcp`, or ask to run `carry save` outside the "
      "sandbox{}",
      os::environment("CARRY_SESSION") ? ", or exit, and the loop commits it" : "");
  error.message.insert(std::min(error.message.find('\n'), error.message.size()), advice);
  return error;
}

}  // namespace

std::optional<Error> obstacle(const workspace::Workspace& workspace, const std::string& path) {
  if (os::environment(saving_variable) == "1")
    return Error{"a git hook of another `carry save` started this one"};
  if (const auto operation = git::operation_under_way(*workspace.repository)) {
    return Error{fmt::format("a {} is in progress; finish or abort it first", *operation)};
  }
  if (state_of(workspace, path) == NoteState::empty) return Error{"it is empty"};
  return std::nullopt;
}

Result<Saved> commit_note(const workspace::Place& place, const NoteCommit& request, std::string vetted) {
  const auto repository = git::Repository::open(place.folder);
  if (!repository) return fail(repository.error());
  const std::string lock_path = scratch_path(**repository, "save.lock");
  const auto lock = os::Lock::await(lock_path, Deadline(queue_patience));
  if (!lock) return fail(with_sandbox_advice(lock.error()));
  if (!*lock) {
    return fail("another `carry save` (process {}) has not finished",
                os::Lock::holder(lock_path).value_or(0));
  }
  return NoteCommitter(place, request, std::move(vetted)).run().map_error([](const Error& error) {
    return contains(error.message, "Read-only file system") ? with_sandbox_advice(error) : error;
  });
}

}  // namespace carry::restart
