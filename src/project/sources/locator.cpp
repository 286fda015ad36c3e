#include "carry/project/locator.hpp"

#include <algorithm>

#include "carry/base/glob.hpp"
#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"

namespace carry::project {
namespace {

std::vector<std::string> places_for(std::string_view path, std::string_view from) {
  std::vector<std::string> places;
  for (const auto folder : {from, std::string_view{}}) {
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

const std::vector<Locator::Named>& Locator::names_at_tip() {
  if (names_) return *names_;
  std::vector<Named> names;
  const auto add = [&](std::string_view path) {
    const auto name = file_name(path);
    names.emplace_back(std::ranges::all_of(name, is_ascii) ? stable_hash(name) : stable_hash(composed(name)),
                       path);
  };
  std::string_view last_folder;
  for (const std::string& path : repository_->at(tip_).files("")) {
    add(path);
    const auto folder = folder_of(path);
    for (auto above = folder; !above.empty() && !is_within(last_folder, above); above = folder_of(above))
      add(above);
    last_folder = folder;
  }
  return names_.emplace(sorted_set(std::move(names)));
}

// Only the tip's tree is indexed; other trees differ from it by little.
std::vector<std::string> Locator::ending_with(std::string_view suffix, git::Snapshot& files) {
  git::Snapshot& tip = repository_->at(tip_);
  std::vector<std::string> found;
  const std::vector<Named>& names = names_at_tip();
  const uint64_t name = stable_hash(file_name(suffix));
  for (auto entry = std::ranges::lower_bound(names, name, {}, &Named::first);
       entry != names.end() && entry->first == name; ++entry) {
    const std::string path = composed(entry->second);
    const bool ends = path.ends_with(suffix) &&
                      (path.size() == suffix.size() || path[path.size() - suffix.size() - 1] == '/');
    if (ends && (!is_vendored(path) || is_vendored(suffix)) &&
        (&files == &tip || files.exists(entry->second)))
      found.emplace_back(entry->second);
  }
  if (&files == &tip) return found;
  const std::string part = fmt::format("/{}", suffix);
  const bool is_later = files.is_working_tree();
  for (const git::Change& change :
       is_later ? repository_->changes(tip, files) : repository_->changes(files, tip)) {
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

Located Locator::locate(std::string_view path, std::string_view from, git::Snapshot& files) {
  for (std::string& place : places_for(path, from)) {
    if (files.exists(place)) return {Located::Status::found, std::move(place)};
  }
  const auto suffix = normal_path(path);
  if (!suffix || suffix->empty())
    return {places_for(path, from).empty() ? Located::Status::outside : Located::Status::missing};
  auto found = ending_with(*suffix, files);
  if (found.size() == 1) return {Located::Status::found, std::move(found.front())};
  return {found.empty() ? Located::Status::missing : Located::Status::ambiguous};
}

std::vector<std::string> Locator::expand(std::string_view glob, std::string_view from, git::Snapshot& files) {
  if (glob.empty()) return {};
  for (const std::string& place : places_for(glob, from)) {
    if (auto found = matching_files(place, files); !found.empty()) return found;
  }
  const auto fixed_folder = folder_of(glob.substr(0, glob.find_first_of("*?{")));
  if (fixed_folder.empty())
    return normal_path(glob) ? matching_files(fmt::format("**/{}", glob), files) : std::vector<std::string>{};
  const Located folder = locate(fixed_folder, from, files);
  if (!folder) return {};
  return matching_files(join_path(folder.path, glob.substr(fixed_folder.size() + 1)), files);
}

}  // namespace carry::project
