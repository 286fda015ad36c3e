#include "workspace/task_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "carry/read/trackers.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"

namespace carry::workspace {
namespace {

class TaskFileChooser {
 public:
  TaskFileChooser(git::Repository& repository, git::Snapshot& files, const read::Tracker& tracker,
                  const std::set<std::string>& paths)
      : repository_(repository), files_(files), tracker_(tracker), paths_(paths) {}

  std::set<std::string> choose() {
    const bool are_few = paths_.size() <= tracker_.most_files;
    for (const std::string& path : paths_) {
      // A file of data holds the statuses of all tasks.
      if (are_few || !is_document(path)) consider(path);
    }
    if (are_few) return std::move(chosen_);
    add_latest();
    if (tracker_.has_file_per_task) add_named();
    return std::move(chosen_);
  }

 private:
  std::string text_of(const std::string& path) {
    const std::string* const bytes = files_.read(path);
    return bytes != nullptr ? decode(*bytes) : "";
  }

  bool has_tasks(const std::string& path) {
    // The check of a file that cannot be read says why.
    if (!is_document(path) || files_.read(path) == nullptr) return true;
    const std::string text = text_of(path);
    return (tracker_.has_file_per_task && tracker_.box_of_file(text)) || contains(text, "[ ]") ||
           contains(text, "[x]") || contains(text, "[X]");
  }

  void consider(const std::string& path) {
    if (chosen_.size() < tracker_.most_files && paths_.contains(path) && has_tasks(path))
      chosen_.insert(path);
  }

  void add_latest() {
    if (files_.is_working_tree()) {
      for (const git::Dirty& dirty : repository_.status()) consider(dirty.path);
    }
    std::set<std::string_view> homes;
    for (const std::string& path : paths_) homes.insert(read::tracker_home(path));
    for (const auto home : homes) {
      for (const git::Commit* commit : git::commits_touching(repository_, {}, files_.commit(), home)) {
        if (chosen_.size() == tracker_.most_files) return;
        for (const git::Change& change : repository_.changes(commit->id)) consider(change.path);
      }
    }
  }

  // The newest commits' tasks first.
  void add_named() {
    constexpr size_t most_commits = 1000;
    constexpr size_t most_named = 50;
    std::map<std::string, const std::string*> by_id;
    for (const std::string& path : paths_) by_id.emplace(tracker_.id_in(file_name(path)), &path);
    const size_t limit = chosen_.size() + most_named;
    std::vector<git::Oid> queue = {files_.commit()};
    std::set<git::Oid> seen;
    for (size_t next = 0; next < std::min(queue.size(), most_commits) && chosen_.size() < limit; ++next) {
      const git::Commit* const commit = queue[next] ? repository_.commit(queue[next]) : nullptr;
      if (commit == nullptr || repository_.deadline().passed()) continue;
      for (const git::Oid& parent : commit->parents) {
        if (seen.insert(parent).second) queue.push_back(parent);
      }
      for (const std::string& id : tracker_.ids_mentioned_in(commit->subject)) {
        const auto named = by_id.find(id);
        if (named == by_id.end()) continue;
        const std::string& path = *named->second;
        if (tracker_.box_of_file(text_of(path)) != read::Box::open) {
          by_id.erase(named);
        } else if (changes_more_than(*commit, read::tracker_home(path))) {
          chosen_.insert(path);
        }
      }
    }
  }

  // Trackers commit each edit of a task under its id, and that is no work on it.
  bool changes_more_than(const git::Commit& commit, std::string_view home) {
    return std::ranges::any_of(repository_.changes(commit.id),
                               [&](const git::Change& change) { return !is_within(change.path, home); });
  }

  git::Repository& repository_;
  git::Snapshot& files_;
  const read::Tracker& tracker_;
  const std::set<std::string>& paths_;
  std::set<std::string> chosen_;
};

}  // namespace

void keep_live_task_files(const Workspace& workspace, git::Snapshot& files, Notes& notes) {
  std::map<const read::Tracker*, std::set<std::string>> by_tracker;
  std::erase_if(notes.standing, [&](const std::string& path) {
    return is_task_file(workspace.config, path) && by_tracker[read::tracker_of(path)].insert(path).second;
  });
  for (const auto& [tracker, paths] : by_tracker) {
    const auto chosen = TaskFileChooser(*workspace.repository, files, *tracker, paths).choose();
    notes.standing.insert(notes.standing.end(), chosen.begin(), chosen.end());
    if (paths.size() <= tracker->most_files || chosen.empty()) continue;
    notes.remarks.push_back(
        {.message =
             fmt::format("of {} {} files, the {} with recent work were checked; name any other to check it",
                         paths.size(), tracker->name, chosen.size())});
  }
}

}  // namespace carry::workspace
