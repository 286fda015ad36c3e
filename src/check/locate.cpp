#include <algorithm>
#include <map>
#include <unordered_map>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/check/paths.hpp"

namespace carry::check {
namespace {

/// A tree's files and folders by their last part.
class NameIndex {
 public:
  explicit NameIndex(git::Snapshot& files) {
    std::string_view last_folder;
    for (const std::string& path : files.files("")) {
      add(path);
      const auto folder = folder_of(path);
      for (auto above = folder; !above.empty() && !is_within(last_folder, above); above = folder_of(above))
        add(above);
      last_folder = folder;
    }
    std::ranges::sort(entries_);
    entries_.erase(std::unique(entries_.begin(), entries_.end()), entries_.end());
  }

  std::vector<std::string_view> ending_with(std::string_view suffix) const {
    std::vector<std::string_view> found;
    const uint64_t name = stable_hash(file_name(suffix));
    for (auto entry = std::ranges::lower_bound(entries_, name, {}, &Named::first);
         entry != entries_.end() && entry->first == name; ++entry) {
      const std::string path = composed(entry->second);
      const bool ends = path.ends_with(suffix) &&
                        (path.size() == suffix.size() || path[path.size() - suffix.size() - 1] == '/');
      if (ends && (!is_vendored(path) || is_vendored(suffix))) found.push_back(entry->second);
    }
    return found;
  }

 private:
  using Named = std::pair<uint64_t, std::string_view>;

  void add(std::string_view path) {
    const auto name = file_name(path);
    entries_.emplace_back(
        std::ranges::all_of(name, is_ascii) ? stable_hash(name) : stable_hash(composed(name)), path);
  }

  std::vector<Named> entries_;
};

const NameIndex& index_of(git::Snapshot& files, Context& context) {
  struct Indexes : std::map<git::Snapshot*, NameIndex> {};
  return context.run_memo.get<Indexes>().try_emplace(&files, files).first->second;
}

// The paths that end with a suffix. Only the tip's tree is indexed; other trees differ from it by little.
std::vector<std::string> paths_ending_with(std::string_view suffix, git::Snapshot& files, Context& context) {
  git::Snapshot& tip = context.repository.at(context.now.commit());
  std::vector<std::string> found;
  for (const auto path : index_of(tip, context).ending_with(suffix)) {
    if (&files == &tip || files.exists(path)) found.emplace_back(path);
  }
  if (&files == &tip) return found;
  const std::string part = fmt::format("/{}", suffix);
  const bool is_later = files.is_working_tree();
  for (const git::Change& change :
       is_later ? context.repository.changes(tip, files) : context.repository.changes(files, tip)) {
    if (change.type != (is_later ? git::Change::Type::added : git::Change::Type::deleted)) continue;
    const size_t at = change.path.find(part);
    const size_t end = at + part.size();
    if (at == std::string::npos || (end < change.path.size() && change.path[end] != '/') ||
        is_vendored(change.path))
      continue;
    if (std::string path = change.path.substr(0, end); std::ranges::find(found, path) == found.end())
      found.push_back(std::move(path));
  }
  return found;
}

std::vector<std::string> places_for(std::string_view path, const Context& context) {
  std::vector<std::string> places;
  for (const auto folder : {folder_of(context.note_path), std::string_view{}}) {
    auto place = normal_path(join_path(folder, path));
    if (place && !place->empty() && std::ranges::find(places, *place) == places.end())
      places.push_back(std::move(*place));
  }
  return places;
}

std::vector<std::string> matching_files(std::string_view glob, git::Snapshot& files) {
  const auto fixed_folder = folder_of(glob.substr(0, glob.find_first_of("*?{")));
  const Glob pattern(glob);
  std::vector<std::string> found;
  if (!contains(glob.substr(fixed_folder.size() + 1), "/") && !contains(glob, "**")) {
    for (const git::Entry& entry : files.list(fixed_folder)) {
      std::string path = join_path(fixed_folder, entry.name);
      if (entry.type != git::EntryType::folder && pattern.matches(path)) found.push_back(std::move(path));
    }
    return found;
  }
  std::ranges::copy_if(files.files(fixed_folder), std::back_inserter(found),
                       [&](const std::string& path) { return pattern.matches(path); });
  return found;
}

}  // namespace

Located locate(std::string_view path, git::Snapshot& files, Context& context) {
  for (std::string& place : places_for(path, context)) {
    if (files.exists(place)) return {Located::Status::found, std::move(place)};
  }
  const auto suffix = normal_path(path);
  if (!suffix || suffix->empty())
    return {places_for(path, context).empty() ? Located::Status::outside : Located::Status::missing};
  auto found = paths_ending_with(*suffix, files, context);
  if (found.size() == 1) return {Located::Status::found, std::move(found.front())};
  return {found.empty() ? Located::Status::missing : Located::Status::ambiguous};
}

std::vector<std::string> expand_glob(std::string_view glob, git::Snapshot& files, Context& context) {
  if (glob.empty()) return {};
  for (const std::string& place : places_for(glob, context)) {
    if (auto found = matching_files(place, files); !found.empty()) return found;
  }
  const auto fixed_folder = folder_of(glob.substr(0, glob.find_first_of("*?{")));
  if (fixed_folder.empty())
    return normal_path(glob) ? matching_files(fmt::format("**/{}", glob), files) : std::vector<std::string>{};
  const Located folder = locate(fixed_folder, files, context);
  if (!folder) return {};
  return matching_files(join_path(folder.path, glob.substr(fixed_folder.size() + 1)), files);
}

}  // namespace carry::check
