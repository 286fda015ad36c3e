#include "carry/observe/tree_state.hpp"

#include <algorithm>
#include <set>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/index.hpp"
#include "carry/git/program.hpp"
#include "carry/os/entry.hpp"
#include "carry/os/file.hpp"
#include "carry/os/file_time.hpp"
#include "carry/os/quick_write.hpp"
#include "carry/os/session.hpp"
#include "carry/os/signals.hpp"
#include "carry/text/file_types.hpp"
#include "observe/tree_watch.hpp"

namespace carry::observe {
namespace {

constexpr size_t most_uncommitted_files = 1000;
/// A larger file is known by its size and change time.
constexpr size_t largest_digested_file = size_t{8} << 20U;
/// With a smaller index, `git status` is quick enough to finish before the command starts.
constexpr size_t large_index = size_t{1} << 20U;

/// Tells the files that are no part of the code.
class LeftOut {
 public:
  LeftOut(const std::vector<std::string>& outputs, const PathFilter& is_note)
      : outputs_(outputs), is_note_(is_note) {
    for (const std::string& output : outputs) {
      if (is_glob(output)) globs_.emplace_back(output);
    }
  }

  bool has(std::string_view path, bool is_untracked) const {
    constexpr std::string_view caches =
        "__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .nyc_output .coverage";
    const auto is_cache = [&](std::string_view part) { return is_one_of(part, caches); };
    const auto is_report = [&](const std::string& output) {
      return path == output || (is_within(path, output) && extension(path) == "xml");
    };
    return std::ranges::any_of(split(path, '/'), is_cache) || std::ranges::any_of(outputs_, is_report) ||
           std::ranges::any_of(globs_, [&](const Glob& glob) { return glob.matches(path); }) ||
           (is_untracked && (extension(path) == "log" || is_leftover(path))) || is_note_(path);
  }

 private:
  const std::vector<std::string>& outputs_;
  const PathFilter& is_note_;
  std::vector<Glob> globs_;
};

std::string digest_of(std::string_view bytes) {
  return fmt::format("{:016x}", stable_hash(bytes));
}

std::string digest_on_disk(const std::string& file);

std::string digest_of_nested_repository(const std::string& folder) {
  const auto inner = git::Repository::open(folder);
  if (!inner || (*inner)->root() != folder) return "folder";
  std::string state = (*inner)->head().hex();
  for (const git::Dirty& dirty : (*inner)->status())
    state += dirty.path + digest_on_disk(join_path(folder, dirty.path));
  return digest_of(state);
}

std::string digest_on_disk(const std::string& file) {
  const os::FileInfo info = os::inspect(file);
  if (info.type == os::FileType::none) return "";
  if (info.type == os::FileType::folder) return digest_of_nested_repository(file);
  if (info.type == os::FileType::link) return digest_of(os::link_text(file).value_or("")) + "@";
  const auto bytes = os::read_file(file, largest_digested_file);
  if (!bytes) return fmt::format("{}:{}", info.size, os::change_time(file).value_or(0));
  return digest_of(*bytes) + (info.executable ? "*" : "");
}

bool is_as_digested(git::Repository& repository, git::Snapshot& now, const std::string& path,
                    const std::string& digest) {
  if (now.is_working_tree()) return digest_on_disk(join_path(repository.root(), path)) == digest;
  const std::string* const bytes = now.read(path);
  return bytes != nullptr ? digest.starts_with(digest_of(*bytes)) : digest.empty() && !now.exists(path);
}

// The file system's clock moves in steps. This waits for the next, so that what was written just before
// is older.
Result<int64_t> next_file_time(const git::Repository& repository) {
  constexpr int most_milliseconds = 20;
  const std::string marker = repository.git_dir() + "/carry/clock";
  const auto touch = [&] { return os::overwrite_file(marker, "\n"); };
  if (auto touched = os::make_folders(std::string(folder_of(marker))).and_then(touch); !touched)
    return fail(touched.error());
  const int64_t first = os::change_time(marker).value_or(0);
  for (int waited = 0; waited < most_milliseconds && touch() && os::change_time(marker) == first; ++waited)
    os::pause_for(std::chrono::milliseconds(1));
  return os::change_time(marker).value_or(first);
}

}  // namespace

std::optional<std::vector<std::string>> changes_since(git::Repository& repository, const TreeState& state,
                                                      git::Snapshot& now, const PathFilter& is_note) {
  const size_t gaps_before = repository.gaps();
  const LeftOut left_out(state.outputs, is_note);
  std::set<std::string> paths;
  for (const git::Change& change : repository.changes(repository.at(state.head), now)) {
    const bool is_untracked = change.type == git::Change::Type::added && !change.after;
    if (!state.uncommitted.contains(change.path) && !left_out.has(change.path, is_untracked))
      paths.insert(change.path);
  }
  for (const auto& [path, digest] : state.uncommitted) {
    if (!is_note(path) && !is_as_digested(repository, now, path, digest)) paths.insert(path);
  }
  if (repository.gaps() != gaps_before) return std::nullopt;
  return std::vector(paths.begin(), paths.end());
}

Result<TreeWatch> TreeWatch::start(const std::string& root, std::vector<std::string> outputs,
                                   PathFilter is_note) {
  auto repository = git::Repository::open(root);
  if (!repository) return fail(repository.error());
  const auto started = next_file_time(**repository);
  if (!started) return fail(started.error());
  TreeWatch watch;
  watch.repository_ = std::move(*repository);
  watch.outputs_ = std::move(outputs);
  watch.is_note_ = std::move(is_note);
  watch.started_ = *started;
  watch.tracked_files_ = os::Coprocess::start(git::tracked_files_command(*watch.repository_));
  watch.has_early_status_ = os::inspect(watch.repository_->git_dir() + "/index").size < large_index;
  git::start_status(*watch.repository_);
  if (watch.has_early_status_) watch.repository_->status();
  return watch;
}

bool TreeWatch::is_fresh(const std::string& absolute_path) const {
  return os::change_time(absolute_path) >= started_;
}

bool TreeWatch::has_changed(const std::string& path, bool was_deleted) const {
  const std::string file = join_path(repository_->root(), path);
  if (const auto time = os::change_time(file))
    return *time >= started_ && os::inspect(file).type != os::FileType::folder;
  if (!was_deleted || has_early_status_) return !was_deleted;
  // The status may have seen a deletion that came after the start, which then shows in the folder's time.
  std::string folder(folder_of(file));
  while (!os::change_time(folder) && !folder.empty()) folder = std::string(folder_of(folder));
  return is_fresh(folder);
}

std::set<std::string> TreeWatch::changed_among(std::string_view listing) const {
  constexpr size_t tag_size = 2;
  std::vector<std::string_view> paths;
  for (const std::string_view entry : split(listing, '\0')) {
    if (entry.size() > tag_size && entry[0] != 'S') paths.push_back(entry.substr(tag_size));
  }
  const auto times = os::change_times(repository_->root(), paths);
  std::set<std::string> changed;
  for (size_t i = 0; i < paths.size(); ++i) {
    if ((!times[i] || *times[i] >= started_) && has_changed(std::string(paths[i]), false))
      changed.emplace(paths[i]);
  }
  return changed;
}

Result<TreeState> TreeWatch::finish() {
  const auto listing = tracked_files_ ? tracked_files_->finish() : std::nullopt;
  if (!listing) return fail("git could not list the files");
  // This comes first because the status may still be at work.
  std::set<std::string> changed = changed_among(*listing);
  const size_t gaps_before = repository_->gaps();
  const auto& status = repository_->status();
  if (repository_->gaps() != gaps_before) return fail("{}", repository_->last_gap());

  TreeState state{.head = repository_->head(), .outputs = outputs_};
  const LeftOut left_out(outputs_, is_note_);
  for (const git::Dirty& dirty : status) {
    const std::string file = join_path(repository_->root(), dirty.path);
    changed.erase(dirty.path);
    if (left_out.has(dirty.path, dirty.untracked)) continue;
    if (os::is_own_output(file)) {
      state.outputs.push_back(dirty.path);
      continue;
    }
    if (state.uncommitted.size() >= most_uncommitted_files)
      return fail("more than {} files were neither committed nor ignored", most_uncommitted_files);
    state.uncommitted[dirty.path] = digest_on_disk(file);
    if (has_changed(dirty.path, dirty.type == git::Change::Type::deleted)) changed.insert(dirty.path);
  }
  for (const std::string& path : changed) {
    if (!left_out.has(path, false)) return fail("{} changed while it ran", path);
  }
  return state;
}

}  // namespace carry::observe
