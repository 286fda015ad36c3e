#include "workspace/note_search.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/os/file.hpp"
#include "carry/read/trackers.hpp"
#include "workspace/note_names.hpp"

namespace carry::workspace {
namespace {

// Empty for a folder that is a repository of its own.
std::vector<os::FolderEntry> searchable_entries(const git::Repository& repository, git::Snapshot& files,
                                                const std::string& folder) {
  std::vector<os::FolderEntry> entries;
  if (files.is_working_tree()) {
    entries = os::list_folder(join_path(repository.root(), folder));
    if (std::erase_if(entries, [](const auto& entry) { return entry.name == ".git"; }) > 0 &&
        !folder.empty()) {
      entries.clear();
    }
    return entries;
  }
  for (const auto& entry : files.list(folder)) {
    if (entry.type == git::EntryType::submodule) continue;
    const bool is_folder = entry.type == git::EntryType::folder;
    entries.push_back({entry.name, is_folder ? os::FileType::folder : os::FileType::file});
  }
  return entries;
}

class NoteSearch {
 public:
  NoteSearch(git::Repository& repository, git::Snapshot& files, std::string_view role)
      : repository_(&repository), files_(&files), role_(role) {}

  std::vector<std::string> run() {
    while (!open_.empty() && !repository_->deadline().passed()) {
      const Folder folder = std::move(open_.back());
      open_.pop_back();
      read(folder);
    }
    std::ranges::sort(found_);
    for (const auto& link : links_) {
      if (!leads_to_found_note(link)) found_.insert(std::ranges::upper_bound(found_, link), link);
    }
    return std::move(found_);
  }

 private:
  struct Folder {
    std::string path;
    size_t ignored_depth = 0;  ///< How many of the folders down to this one git ignores.
  };

  void read(const Folder& folder) {
    for (const auto& entry : searchable_entries(*repository_, *files_, folder.path)) {
      std::string path = join_path(folder.path, entry.name);
      if (entry.type == os::FileType::folder) {
        consider_folder(std::move(path), folder.ignored_depth);
      } else if (read::tracker_of(path) != nullptr ||
                 (sort_by_name(path, role_) != NoteSort::none && !is_archived(path, role_))) {
        (entry.type == os::FileType::link ? links_ : found_).push_back(std::move(path));
      }
    }
  }

  void consider_folder(std::string path, size_t ignored_depth) {
    constexpr size_t deepest_ignored = 4;
    const auto name = file_name(path);
    // A change may be called "archive-old-orders".
    const bool is_change_folder =
        name != "archive" && read::tracker_of(join_path(path, "tasks.md")) != nullptr;
    if (!(may_hold_notes(path, role_) || is_change_folder) || ignored_depth == deepest_ignored) return;
    const bool ignored = ignored_depth > 0 || is_ignored_folder(path);
    if (ignored && ignored_depth == 0 && !is_usual_place(name) && name != role_ &&
        role_folder_of(join_path(path, "CARRY.md")) != name)
      return;
    open_.push_back({std::move(path), ignored ? ignored_depth + 1 : 0});
  }

  // Looking a folder up in HEAD is much cheaper than asking the ignore rules.
  bool is_ignored_folder(const std::string& path) {
    return files_->is_working_tree() && !repository_->at(files_->commit()).exists(path) &&
           repository_->is_ignored(path);
  }

  bool leads_to_found_note(const std::string& link) const {
    const auto real = [&](const std::string& path) {
      return os::real_path(join_path(repository_->root(), path));
    };
    const auto target = real(link);
    return target && std::ranges::any_of(found_, [&](const auto& path) { return real(path) == target; });
  }

  git::Repository* repository_;
  git::Snapshot* files_;
  std::string_view role_;
  std::vector<Folder> open_ = {Folder{}};
  std::vector<std::string> found_;
  std::vector<std::string> links_;
};

bool may_hold_match(const std::vector<std::string_view>& glob_parts, std::string_view folder) {
  const auto parts = split(folder, '/');
  for (size_t index = 0; index < parts.size(); ++index) {
    const auto part = glob_parts[index];
    // Alternatives may span parts, so nothing is ruled out from the first of them on.
    if (part == "**" || contains(part, "{")) return !is_vendored(parts.back());
    if (index + 1 == glob_parts.size() || !Glob(part).matches(parts[index])) return false;
  }
  return true;
}

}  // namespace

std::vector<std::string> search_for_notes(git::Repository& repository, git::Snapshot& files,
                                          std::string_view role) {
  return NoteSearch(repository, files, role).run();
}

std::vector<std::string> search_for_glob(git::Repository& repository, git::Snapshot& files,
                                         const std::string& glob) {
  const Glob pattern(glob);
  const auto glob_parts = split(glob, '/');
  std::vector<std::string> found;
  std::vector<std::string> open = {""};
  while (!open.empty() && !repository.deadline().passed()) {
    const std::string folder = std::move(open.back());
    open.pop_back();
    for (const auto& entry : searchable_entries(repository, files, folder)) {
      std::string path = join_path(folder, entry.name);
      if (entry.type != os::FileType::folder) {
        if (pattern.matches(path)) found.push_back(std::move(path));
      } else if (may_hold_match(glob_parts, path)) {
        open.push_back(std::move(path));
      }
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace carry::workspace
