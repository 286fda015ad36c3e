#include "carry/app/restart/save.hpp"

#include <algorithm>

#include "app/restart/scratch.hpp"
#include "app/restart/trailers.hpp"
#include "carry/app/restart/carry_file.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/gather.hpp"
#include "carry/git/program.hpp"
#include "carry/git/writer.hpp"
#include "carry/os/file.hpp"
#include "carry/os/lock.hpp"
#include "carry/os/process.hpp"
#include "carry/os/session.hpp"
#include "carry/os/signals.hpp"

namespace carry::restart {
namespace {

constexpr const char* saving_variable = "CARRY_SAVING";
/// Every role of a shared tree may be ahead in the queue, each with slow hooks.
constexpr auto queue_patience = std::chrono::minutes(10);
/// A commit is made again if a hook changed the note, or a peer's commit got in its way.
constexpr int most_rounds = 4;

std::string some_of(std::vector<std::string> paths) {
  constexpr size_t shown = 5;
  if (paths.size() <= shown) return join(paths, ", ");
  const size_t more = paths.size() - shown;
  paths.resize(shown);
  return fmt::format("{} and {} more", join(paths, ", "), more);
}

// The form of the usual subject passes the hooks that demand conventional commits.
std::string save_message(const SaveRequest& request) {
  const auto usual =
      fmt::format("chore: {} {}", request.recovered ? "recover" : "save", one_line(request.path));
  std::string message = fmt::format("{}\n\n{}", trim(request.message.value_or(usual)),
                                    save_trailers(request.path, request.is_checkpoint));
  if (request.recovered) message += fmt::format("{}: {}\n", brief::recovered_trailer, *request.recovered);
  return message;
}

/// One save, under carry's lock.
class Saver {
 public:
  Saver(const workspace::Place& place, const SaveRequest& request) : place_(&place), request_(&request) {}

  Result<Saved> run() {
    if (auto opened = reopen(); !opened) return fail(opened.error());
    if (auto error = obstacle(workspace_, *request_)) return fail(*error);
    auto written = workspace::read_note(workspace_, request_->path);
    if (!written) return fail(written.error());
    written_ = std::move(*written);
    auto saved = is_private(repository(), request_->path) ? save_privately() : save_on_branch();
    if (!saved) return fail(put_back(saved.error()));
    return saved_;
  }

 private:
  git::Repository& repository() const { return *workspace_.repository; }

  Result<> reopen() {
    return workspace::open_workspace(*place_).map(
        [&](workspace::Workspace&& fresh) { workspace_ = std::move(fresh); });
  }

  std::string on_disk() const {
    return os::read_file(join_path(repository().root(), request_->path), read::size_limit).value_or("");
  }

  Result<> commit(std::vector<std::string> files, std::string message) {
    git::CommitRequest request{.message = std::move(message),
                               .files = std::move(files),
                               .environment = {{saving_variable, "1"}},
                               .patience = request_->patience};
    for (const auto& path : request_->with) {
      const bool is_tracked = repository().at(repository().head()).type(path) == git::EntryType::file;
      (is_tracked ? request.files : request.other_paths).push_back(path);
    }
    const auto made = git::commit_only(repository(), request);
    if (!made) return fail(made.error());
    saved_.commit = made->id;
    saved_.hook_output += made->output;
    if (!made->extra_files.empty()) {
      saved_.remarks.push_back(fmt::format("a git hook added to the commit: {}", some_of(made->extra_files)));
    }
    return {};
  }

  // After `git mv`, a commit of the new name alone would leave two notes in the tree.
  std::vector<std::string> with_former_name(const std::string& path) {
    if (repository().at(repository().head()).exists(path)) return {path};
    const auto renames =
        git::ask(repository(), {"diff", "--cached", "--name-status", "-M", "--diff-filter=R", "-z"})
            .value_or("");
    const auto fields = split(renames, '\0');
    for (size_t i = 0; i + 2 < fields.size(); i += 3) {
      const std::string former(fields[i + 1]);
      if (fields[i + 2] == path && !repository().working_tree().exists(former)) return {path, former};
    }
    return {path};
  }

  // No commit can catch up with a hook that changes the note every time, so the note goes back to its commit.
  bool set_rewrite_aside(const std::string& committed) {
    const std::string* const held = repository().at(saved_.commit).read(request_->path);
    if (held == nullptr || *held != committed || !restore(committed)) return false;
    saved_.remarks.push_back(
        fmt::format("a git hook changes {} at every commit; its last change is set aside in {}",
                    request_->path, aside_path()));
    return true;
  }

  std::string aside_path() const { return scratch_path(repository(), "rejected-note"); }

  Result<> restore(const std::string& text) const {
    return os::write_file(aside_path(), on_disk()).and_then([&] {
      return os::write_file(join_path(repository().root(), request_->path), text);
    });
  }

  Result<> save_on_branch() {
    const std::string& path = request_->path;
    const int signals_before = os::signals_caught();
    bool rejected_once = false;
    bool rewritten_once = false;
    for (int round = 1; round <= most_rounds; ++round) {
      const std::string before = on_disk();
      auto made = commit(with_former_name(path), save_message(*request_));
      // Formatters commonly correct a file and fail, and then pass what they wrote.
      const bool may_pass_now = on_disk() != before && os::signals_caught() == signals_before;
      if (!made && (!may_pass_now || std::exchange(rejected_once, true))) return made;
      if (auto opened = reopen(); !opened) return opened;
      const NoteState state = state_of(workspace_, path);
      if (state == NoteState::missing || state == NoteState::empty) return fail("a git hook emptied it");
      if (!made) continue;
      if (state != NoteState::saved && (!std::exchange(rewritten_once, true) || !set_rewrite_aside(before)))
        continue;
      // git passes every committer's message through one file, so a peer's can take the place of ours.
      const git::Commit* save = repository().commit(saved_.commit);
      const bool has_trailers = save != nullptr && is_save_of(*save, path);
      if (!has_trailers && round < most_rounds) continue;
      if (!has_trailers)
        saved_.remarks.emplace_back(
            "a git hook removes the Carry trailers, so no loop will see a request to restart");
      if (on_disk() != written_) saved_.remarks.push_back(fmt::format("a git hook reformatted {}", path));
      if (!repository().branch())
        saved_.remarks.emplace_back("HEAD is detached, so no branch holds this save");
      return {};
    }
    return fail("it differs from its commit again and again; a git hook may be rewriting it");
  }

  Result<> save_privately() {
    const std::string& path = request_->path;
    if (!request_->with.empty()) {
      if (auto made = commit({}, request_->message.value_or("chore: save work in progress")); !made)
        return made;
      saved_.remarks.push_back(
          fmt::format("committed {} in {}", some_of(request_->with), saved_.commit.brief()));
    }
    const git::Oid head = saved_.commit ? saved_.commit : repository().head();
    const auto save = git::commit_privately(repository(), path, on_disk(), save_message(*request_), head);
    if (!save) return fail(save.error());
    saved_.commit = *save;
    saved_.private_ref = git::private_ref(repository(), path);
    // Without the marker a loop still finds this save when the session exits.
    static_cast<void>(os::write_file(scratch_path(repository(), private_save_marker), save->hex()));
    return {};
  }

  /// Undoes what a hook did to the note in a commit that failed, and keeps that version too.
  Error put_back(Error error) const {
    if (on_disk() == written_) return error;
    const auto restored = restore(written_);
    error.message +=
        restored
            ? fmt::format(
                  "\nThe note changed during the commit and is back as written. The changed text is in {}",
                  aside_path())
            : fmt::format("\nThe note changed during the commit: {}", restored.error().message);
    return error;
  }

  const workspace::Place* place_;
  const SaveRequest* request_;
  workspace::Workspace workspace_;
  std::string written_;
  Saved saved_;
};

}  // namespace

std::optional<Error> obstacle(const workspace::Workspace& workspace, const SaveRequest& request) {
  if (os::environment(saving_variable) == "1")
    return Error{"a git hook of another `carry save` started this one"};
  if (const auto operation = git::operation_under_way(*workspace.repository)) {
    return Error{fmt::format("a {} is in progress; finish or abort it first", *operation)};
  }
  if (state_of(workspace, request.path) == NoteState::empty) return Error{"it is empty"};
  return std::nullopt;
}

Result<Saved> commit_carry(const workspace::Place& place, const SaveRequest& request) {
  const auto repository = git::Repository::open(place.folder);
  if (!repository) return fail(repository.error());
  const std::string lock_path = scratch_path(**repository, "save.lock");
  const auto lock = os::Lock::await(lock_path, Deadline(queue_patience));
  if (!lock) return fail(lock.error());
  if (!*lock) {
    return fail("another `carry save` (process {}) has not finished",
                os::Lock::holder(lock_path).value_or(0));
  }
  return Saver(place, request).run();
}

std::optional<std::string> uncommitted_work(const workspace::Place& place) {
  const auto repository = git::Repository::open(place.folder);
  if (!repository) return std::nullopt;
  std::vector<std::string> paths;
  for (const auto& dirty : (*repository)->status()) {
    if (!os::is_own_output(join_path((*repository)->root(), dirty.path))) paths.push_back(dirty.path);
  }
  if (paths.empty()) return std::nullopt;
  return fmt::format("{} left uncommitted: {}", counted(paths.size(), "file"), some_of(paths));
}

}  // namespace carry::restart
